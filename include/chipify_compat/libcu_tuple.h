/* cuda::std::tuple, pair and optional: the standard library's, with the assignments that device code cannot
 * call there before C++20. */
#ifndef CHIPIFY_COMPAT_LIBCU_TUPLE_H
#define CHIPIFY_COMPAT_LIBCU_TUPLE_H

#include "libcu_array.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <cuda/std/optional>
#include <cuda/std/tuple>
namespace chipify_std {
using ::cuda::std::apply;
using ::cuda::std::get;
using ::cuda::std::ignore;
using ::cuda::std::make_optional;
using ::cuda::std::make_pair;
using ::cuda::std::make_tuple;
using ::cuda::std::nullopt;
using ::cuda::std::nullopt_t;
using ::cuda::std::optional;
using ::cuda::std::pair;
using ::cuda::std::tie;
using ::cuda::std::tuple;
using ::cuda::std::tuple_cat;
} // namespace chipify_std
#elif defined(__cplusplus)
#include <optional>

extern "C++" {

namespace chipify_std {

/* Constructors that are inherited would be for the host alone. */
#define CHIPIFY_CONSTRUCTED_AS_BASE(name_)                                                                   \
    template <class... Given_, std::enable_if_t<std::is_constructible<Base_, Given_...>::value, int> = 0>    \
    CHIPIFY_HOST_DEVICE constexpr name_(Given_ &&...given_) : Base_(std::forward<Given_>(given_)...) {}

template <class First_, class Second_> struct pair : std::pair<First_, Second_> {
    typedef std::pair<First_, Second_> Base_;

    pair() = default;
    pair(const pair &) = default;
    pair(pair &&) = default;
    CHIPIFY_HOST_DEVICE constexpr pair(const First_ &first_, const Second_ &second_)
        : Base_(first_, second_) {}
    CHIPIFY_CONSTRUCTED_AS_BASE(pair)

    CHIPIFY_HOST_DEVICE constexpr pair &operator=(const pair &other_) {
        return operator= <First_, Second_>(other_);
    }
    template <class A_, class B_>
    CHIPIFY_HOST_DEVICE constexpr pair &operator=(const std::pair<A_, B_> &other_) {
        this->first = other_.first;
        this->second = other_.second;
        return *this;
    }
    CHIPIFY_HOST_DEVICE constexpr void swap(pair &other_) { chipify_std::swap(*this, other_); }
};

template <class... Items_> struct tuple : std::tuple<Items_...> {
    typedef std::tuple<Items_...> Base_;

    tuple() = default;
    tuple(const tuple &) = default;
    tuple(tuple &&) = default;
    template <int = 0> CHIPIFY_HOST_DEVICE constexpr tuple(const Items_ &...items_) : Base_(items_...) {}
    CHIPIFY_CONSTRUCTED_AS_BASE(tuple)
    /* From rocThrust's, which is a list with a head. */
    template <class List_, class = typename List_::head_type,
              std::enable_if_t<!std::is_constructible<Base_, const List_ &>::value, int> = 0>
    CHIPIFY_HOST_DEVICE constexpr tuple(const List_ &list_)
        : Base_(items_of_(list_, std::index_sequence_for<Items_...>())) {}

    CHIPIFY_HOST_DEVICE constexpr tuple &operator=(const tuple &other_) {
        return assign_(other_, std::index_sequence_for<Items_...>());
    }
    template <class Other_, size_t = std::tuple_size<remove_cvref_t<Other_>>::value>
    CHIPIFY_HOST_DEVICE constexpr tuple &operator=(Other_ &&other_) {
        return assign_(std::forward<Other_>(other_), std::index_sequence_for<Items_...>());
    }
    CHIPIFY_HOST_DEVICE constexpr void swap(tuple &other_) { chipify_std::swap(*this, other_); }

  private:
    template <class List_, size_t... Indexes_>
    static CHIPIFY_HOST_DEVICE constexpr Base_ items_of_(const List_ &list_,
                                                         std::index_sequence<Indexes_...>) {
        return Base_(list_.template get<Indexes_>()...);
    }

    template <class Other_, size_t... Indexes_>
    CHIPIFY_HOST_DEVICE constexpr tuple &assign_(Other_ &&other_, std::index_sequence<Indexes_...>) {
        const int order_[] = {
            0, (std::get<Indexes_>(*this) = chipify_std::get<Indexes_>(std::forward<Other_>(other_)), 0)...};
        return (void)order_, *this;
    }
};

} // namespace chipify_std

template <class... Items_>
struct std::tuple_size<chipify_std::tuple<Items_...>> : std::tuple_size<std::tuple<Items_...>> {};
template <size_t Index_, class... Items_>
struct std::tuple_element<Index_, chipify_std::tuple<Items_...>>
    : std::tuple_element<Index_, std::tuple<Items_...>> {};
template <class A_, class B_>
struct std::tuple_size<chipify_std::pair<A_, B_>> : std::tuple_size<std::pair<A_, B_>> {};
template <size_t Index_, class A_, class B_>
struct std::tuple_element<Index_, chipify_std::pair<A_, B_>> : std::tuple_element<Index_, std::pair<A_, B_>> {
};

namespace chipify_std {

struct chipify_ignored {
    template <class Value_>
    CHIPIFY_HOST_DEVICE constexpr const chipify_ignored &operator=(const Value_ &) const {
        return *this;
    }
};

constexpr chipify_ignored ignore{};

template <class... Items_>
CHIPIFY_HOST_DEVICE constexpr tuple<Items_...> chipify_own(const std::tuple<Items_...> &tuple_) {
    return tuple_;
}

template <class... Items_> CHIPIFY_HOST_DEVICE constexpr auto make_tuple(Items_ &&...items_) {
    return chipify_own(std::make_tuple(std::forward<Items_>(items_)...));
}

template <class A_, class B_> CHIPIFY_HOST_DEVICE constexpr auto make_pair(A_ &&a_, B_ &&b_) {
    auto made_ = std::make_pair(std::forward<A_>(a_), std::forward<B_>(b_));
    return pair<decltype(made_.first), decltype(made_.second)>(std::move(made_));
}

template <class... Items_> CHIPIFY_HOST_DEVICE constexpr tuple<Items_ &...> tie(Items_ &...items_) {
    return std::tuple<Items_ &...>(items_...);
}

template <class Function_, class Tuple_, size_t... Indexes_>
CHIPIFY_HOST_DEVICE constexpr decltype(auto) chipify_spread(Function_ &&function_, Tuple_ &&tuple_,
                                                            std::index_sequence<Indexes_...>) {
    return std::forward<Function_>(function_)(chipify_std::get<Indexes_>(std::forward<Tuple_>(tuple_))...);
}

template <class Tuple_>
using chipify_indexes = std::make_index_sequence<std::tuple_size<remove_cvref_t<Tuple_>>::value>;

template <class Function_, class Tuple_>
CHIPIFY_HOST_DEVICE constexpr decltype(auto) apply(Function_ &&function_, Tuple_ &&tuple_) {
    return chipify_spread(std::forward<Function_>(function_), std::forward<Tuple_>(tuple_),
                          chipify_indexes<Tuple_>());
}

template <class Tuple_, size_t... Indexes_>
CHIPIFY_HOST_DEVICE constexpr auto chipify_standard(Tuple_ &&tuple_, std::index_sequence<Indexes_...>) {
    return std::tuple<std::tuple_element_t<Indexes_, remove_cvref_t<Tuple_>>...>(
        chipify_std::get<Indexes_>(std::forward<Tuple_>(tuple_))...);
}

template <class... Tuples_> CHIPIFY_HOST_DEVICE constexpr auto tuple_cat(Tuples_ &&...tuples_) {
    return chipify_own(
        std::tuple_cat(chipify_standard(std::forward<Tuples_>(tuples_), chipify_indexes<Tuples_>())...));
}

#if __cplusplus >= 201703L
using std::nullopt;
using std::nullopt_t;

template <class Value_> struct optional : std::optional<Value_> {
    typedef std::optional<Value_> Base_;

    optional() = default;
    CHIPIFY_CONSTRUCTED_AS_BASE(optional)

    template <class... Arguments_> CHIPIFY_HOST_DEVICE constexpr Value_ &emplace(Arguments_ &&...arguments_) {
        return *(*this = optional(std::in_place, std::forward<Arguments_>(arguments_)...));
    }
    CHIPIFY_HOST_DEVICE constexpr void reset() { *this = optional(); }
    CHIPIFY_HOST_DEVICE constexpr void swap(optional &other_) { chipify_std::swap(*this, other_); }

    CHIPIFY_HOST_DEVICE constexpr Value_ &value() { return check_(), **this; }
    CHIPIFY_HOST_DEVICE constexpr const Value_ &value() const { return check_(), **this; }

  private:
    CHIPIFY_HOST_DEVICE constexpr void check_() const {
        if (!this->has_value())
            chipify_fail<std::bad_optional_access>();
    }
};

template <class Value_>
CHIPIFY_HOST_DEVICE constexpr optional<std::decay_t<Value_>> make_optional(Value_ &&value_) {
    return std::forward<Value_>(value_);
}

/* The standard library's would take one of the two for a plain value. */
#define CHIPIFY_OPTIONAL_ORDER(operator_)                                                                    \
    template <class A_, class B_>                                                                            \
    CHIPIFY_HOST_DEVICE constexpr bool operator operator_(const optional<A_> &a_, const optional<B_> &b_) {  \
        return static_cast<const std::optional<A_> &>(a_)                                                    \
            operator_ static_cast<const std::optional<B_> &>(b_);                                            \
    }

CHIPIFY_OPTIONAL_ORDER(==)
CHIPIFY_OPTIONAL_ORDER(!=)
CHIPIFY_OPTIONAL_ORDER(<)
CHIPIFY_OPTIONAL_ORDER(<=)
CHIPIFY_OPTIONAL_ORDER(>)
CHIPIFY_OPTIONAL_ORDER(>=)

template <class... Items_> CHIPIFY_GUIDE tuple(Items_...) -> tuple<Items_...>;
template <class A_, class B_> CHIPIFY_GUIDE pair(A_, B_) -> pair<A_, B_>;
template <class Value_> CHIPIFY_GUIDE optional(Value_) -> optional<Value_>;
#endif

} // namespace chipify_std
}
#endif

#endif
