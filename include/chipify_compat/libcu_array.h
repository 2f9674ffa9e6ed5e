/* cuda::std::array and span. The standard library's cannot fill, swap or check bounds in device code. */
#ifndef CHIPIFY_COMPAT_LIBCU_ARRAY_H
#define CHIPIFY_COMPAT_LIBCU_ARRAY_H

#include "libcu_utility.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/std/array>
#include <cuda/std/span>
namespace chipify_std {
using ::cuda::std::array;
using ::cuda::std::dynamic_extent;
using ::cuda::std::get;
using ::cuda::std::span;
using ::cuda::std::to_array;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <iterator>
#include <stdexcept>

extern "C++" {

namespace chipify_std {

/* What both have, from data() and size(). */
#define CHIPIFY_SEQUENCE(Item_, qualifier_)                                                                  \
    CHIPIFY_HOST_DEVICE constexpr Item_ &operator[](size_t index_) qualifier_ {                              \
        return data()[index_];                                                                               \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr Item_ &at(size_t index_) qualifier_ {                                      \
        return index_ < size() ? data()[index_] : (chipify_fail<std::out_of_range>("at"), *data());          \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr Item_ &front() qualifier_ {                                                \
        return *data();                                                                                      \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr Item_ &back() qualifier_ {                                                 \
        return data()[size() - 1];                                                                           \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr Item_ *begin() qualifier_ {                                                \
        return data();                                                                                       \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr Item_ *end() qualifier_ {                                                  \
        return data() + size();                                                                              \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr auto rbegin() qualifier_ {                                                 \
        return std::reverse_iterator<Item_ *>(end());                                                        \
    }                                                                                                        \
    CHIPIFY_HOST_DEVICE constexpr auto rend() qualifier_ {                                                   \
        return std::reverse_iterator<Item_ *>(begin());                                                      \
    }

#define CHIPIFY_SEQUENCE_TYPES(Item_)                                                                        \
    typedef std::remove_cv_t<Item_> value_type;                                                              \
    typedef size_t size_type;                                                                                \
    typedef ptrdiff_t difference_type;                                                                       \
    typedef Item_ &reference, *pointer, *iterator;                                                           \
    typedef const Item_ &const_reference, *const_pointer, *const_iterator;

template <class Item_, size_t Count_> struct array {
    CHIPIFY_SEQUENCE_TYPES(Item_)

    Item_ items_[Count_ ? Count_ : 1];

    CHIPIFY_HOST_DEVICE constexpr size_t size() const { return Count_; }
    CHIPIFY_HOST_DEVICE constexpr size_t max_size() const { return Count_; }
    CHIPIFY_HOST_DEVICE constexpr bool empty() const { return Count_ == 0; }
    CHIPIFY_HOST_DEVICE constexpr Item_ *data() { return items_; }
    CHIPIFY_HOST_DEVICE constexpr const Item_ *data() const { return items_; }
    CHIPIFY_SEQUENCE(Item_, )
    CHIPIFY_SEQUENCE(const Item_, const)
    CHIPIFY_HOST_DEVICE constexpr const Item_ *cbegin() const { return begin(); }
    CHIPIFY_HOST_DEVICE constexpr const Item_ *cend() const { return end(); }

    CHIPIFY_HOST_DEVICE constexpr void fill(const Item_ &value_) {
        for (Item_ &item_ : *this)
            item_ = value_;
    }
    CHIPIFY_HOST_DEVICE constexpr void swap(array &other_) { chipify_std::swap(items_, other_.items_); }

    friend CHIPIFY_HOST_DEVICE constexpr bool operator==(const array &a_, const array &b_) {
        size_t index_ = 0;
        while (index_ != Count_ && a_[index_] == b_[index_])
            index_++;
        return index_ == Count_;
    }
    friend CHIPIFY_HOST_DEVICE constexpr bool operator<(const array &a_, const array &b_) {
        size_t index_ = 0;
        while (index_ != Count_ && !(a_[index_] < b_[index_]) && !(b_[index_] < a_[index_]))
            index_++;
        return index_ != Count_ && a_[index_] < b_[index_];
    }
    friend CHIPIFY_HOST_DEVICE constexpr bool operator!=(const array &a_, const array &b_) {
        return !(a_ == b_);
    }
    friend CHIPIFY_HOST_DEVICE constexpr bool operator>(const array &a_, const array &b_) { return b_ < a_; }
    friend CHIPIFY_HOST_DEVICE constexpr bool operator<=(const array &a_, const array &b_) {
        return !(b_ < a_);
    }
    friend CHIPIFY_HOST_DEVICE constexpr bool operator>=(const array &a_, const array &b_) {
        return !(a_ < b_);
    }
};

template <size_t Index_, class Item_, size_t Count_>
CHIPIFY_HOST_DEVICE constexpr Item_ &get(array<Item_, Count_> &array_) {
    return array_.items_[Index_];
}
template <size_t Index_, class Item_, size_t Count_>
CHIPIFY_HOST_DEVICE constexpr const Item_ &get(const array<Item_, Count_> &array_) {
    return array_.items_[Index_];
}
template <size_t Index_, class Item_, size_t Count_>
CHIPIFY_HOST_DEVICE constexpr Item_ &&get(array<Item_, Count_> &&array_) {
    return static_cast<Item_ &&>(array_.items_[Index_]);
}

template <class Item_, size_t Count_>
CHIPIFY_HOST_DEVICE constexpr array<std::remove_cv_t<Item_>, Count_> to_array(const Item_ (&items_)[Count_]) {
    array<std::remove_cv_t<Item_>, Count_> array_{};
    for (size_t index_ = 0; index_ < Count_; index_++)
        array_[index_] = items_[index_];
    return array_;
}

constexpr size_t dynamic_extent = ~size_t(0);

template <class Item_, size_t Count_ = dynamic_extent> class span {
    template <class Other_>
    using if_fits_ = std::enable_if_t<std::is_convertible<Other_ (*)[], Item_ (*)[]>{}, int>;

  public:
    CHIPIFY_SEQUENCE_TYPES(Item_)
    typedef Item_ element_type;
    static constexpr size_t extent = Count_;

    span() = default;
    template <class Size_, std::enable_if_t<std::is_convertible<Size_, size_t>{}, int> = 0>
    CHIPIFY_HOST_DEVICE constexpr span(Item_ *start_, Size_ size_) : items_(start_), count_(size_) {}
    template <class Other_, if_fits_<Other_> = 0>
    CHIPIFY_HOST_DEVICE constexpr span(Item_ *start_, Other_ *end_) : span(start_, end_ - start_) {}
    template <class Other_, size_t Size_, if_fits_<Other_> = 0>
    CHIPIFY_HOST_DEVICE constexpr span(Other_ (&array_)[Size_]) : span(+array_, Size_) {}
    template <class Range_, if_fits_<std::remove_pointer_t<decltype(std::declval<Range_ &>().data())>> = 0>
    CHIPIFY_HOST_DEVICE constexpr span(Range_ &&range_) : span(range_.data(), range_.size()) {}

    CHIPIFY_HOST_DEVICE constexpr size_t size() const { return Count_ == dynamic_extent ? count_ : Count_; }
    CHIPIFY_HOST_DEVICE constexpr size_t size_bytes() const { return size() * sizeof(Item_); }
    CHIPIFY_HOST_DEVICE constexpr bool empty() const { return size() == 0; }
    CHIPIFY_HOST_DEVICE constexpr Item_ *data() const { return items_; }
    CHIPIFY_SEQUENCE(Item_, const)

    CHIPIFY_HOST_DEVICE constexpr span<Item_> subspan(size_t skipped_, size_t size_ = dynamic_extent) const {
        return {items_ + skipped_, size_ == dynamic_extent ? size() - skipped_ : size_};
    }
    CHIPIFY_HOST_DEVICE constexpr span<Item_> first(size_t size_) const { return subspan(0, size_); }
    CHIPIFY_HOST_DEVICE constexpr span<Item_> last(size_t size_) const { return subspan(size() - size_); }

    template <size_t Skipped_, size_t Size_ = Count_ == dynamic_extent ? Count_ : Count_ - Skipped_>
    CHIPIFY_HOST_DEVICE constexpr span<Item_, Size_> subspan() const {
        return subspan(Skipped_, Size_);
    }
    template <size_t Size_> CHIPIFY_HOST_DEVICE constexpr span<Item_, Size_> first() const {
        return first(Size_);
    }
    template <size_t Size_> CHIPIFY_HOST_DEVICE constexpr span<Item_, Size_> last() const {
        return last(Size_);
    }

  private:
    Item_ *items_ = nullptr;
    size_t count_ = 0;
};

#undef CHIPIFY_SEQUENCE_TYPES
#undef CHIPIFY_SEQUENCE

#ifdef __cpp_deduction_guides
template <class First_, class... Rest_>
CHIPIFY_GUIDE array(First_, Rest_...) -> array<First_, 1 + sizeof...(Rest_)>;
template <class Item_, class End_> CHIPIFY_GUIDE span(Item_ *, End_) -> span<Item_>;
template <class Item_, size_t Count_> CHIPIFY_GUIDE span(Item_ (&)[Count_]) -> span<Item_, Count_>;
template <class Item_, size_t Count_> CHIPIFY_GUIDE span(array<Item_, Count_> &) -> span<Item_, Count_>;
template <class Item_, size_t Count_>
CHIPIFY_GUIDE span(const array<Item_, Count_> &) -> span<const Item_, Count_>;
template <class Range_>
CHIPIFY_GUIDE span(Range_ &&) -> span<std::remove_pointer_t<decltype(std::declval<Range_ &>().data())>>;
#endif

} // namespace chipify_std

template <class Item_, size_t Count_>
struct std::tuple_size<chipify_std::array<Item_, Count_>> : std::integral_constant<size_t, Count_> {};
template <size_t Index_, class Item_, size_t Count_>
struct std::tuple_element<Index_, chipify_std::array<Item_, Count_>> {
    typedef Item_ type;
};
}
#endif

#endif
