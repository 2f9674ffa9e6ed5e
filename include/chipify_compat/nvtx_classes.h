/* NVTX's C++ interface, under its own names. As in nvtx.h, only the message of an event is kept. */
#ifndef CHIPIFY_COMPAT_NVTX_CLASSES_H
#define CHIPIFY_COMPAT_NVTX_CLASSES_H

#include "nvtx.h"

#if defined(__cplusplus) && CHIPIFY_NVIDIA
#include <nvtx3/nvtx3.hpp>
#elif defined(__cplusplus)
#include <string>
#include <utility>

extern "C++" {

namespace nvtx3 {
inline namespace v1 {

struct domain {
    struct global {};
    template <class = global> static const domain &get() noexcept {
        static const domain only_{};
        return only_;
    }
    operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

struct rgb {
    typedef uint8_t component_type;
    uint8_t red, green, blue;
    constexpr rgb(uint8_t red_, uint8_t green_, uint8_t blue_) noexcept
        : red(red_), green(green_), blue(blue_) {}
};

struct argb : rgb {
    uint8_t alpha;
    constexpr argb(uint8_t alpha_, uint8_t red_, uint8_t green_, uint8_t blue_) noexcept
        : rgb(red_, green_, blue_), alpha(alpha_) {}
};

class color {
    uint32_t value_;

  public:
    typedef uint32_t value_type;
    constexpr color(uint32_t code_) noexcept : value_(code_) {}
    constexpr color(argb parts_) noexcept
        : value_(uint32_t{parts_.alpha} << 24 | uint32_t{parts_.red} << 16 | uint32_t{parts_.green} << 8 |
                 parts_.blue) {}
    constexpr color(rgb parts_) noexcept : color(argb(0xff, parts_.red, parts_.green, parts_.blue)) {}
    constexpr uint32_t get_value() const noexcept { return value_; }
};

class category {
    uint32_t id_;

  public:
    typedef uint32_t id_type;
    constexpr explicit category(uint32_t number_) noexcept : id_(number_) {}
    constexpr uint32_t get_id() const noexcept { return id_; }
};

template <class = domain::global> struct named_category_in : category {
    template <class Name_> named_category_in(uint32_t number_, const Name_ &) noexcept : category(number_) {}
    template <class Named_> static const named_category_in &get() noexcept {
        static const named_category_in only_(Named_::id, "");
        return only_;
    }
};

struct payload {
    template <class Number_> constexpr explicit payload(Number_) noexcept {}
};

/* It has a copy of the text, so it may outlive what it was made from. */
class message {
    std::string text_;

  public:
    message(const char *given_) : text_(given_ && CHIPIFY_HAS_ROCTX ? given_ : "") {}
    message(const wchar_t *given_) {
        char room_[CHIPIFY_NVTX_ROOM];
        text_ = chipify_nvtx_narrow(given_, room_);
    }
    template <class Letter_> message(const std::basic_string<Letter_> &given_) : message(given_.c_str()) {}
    const char *chipify_text() const noexcept { return text_.c_str(); }
};

template <class = domain::global> struct registered_string_in : message {
    template <class Text_> explicit registered_string_in(const Text_ &given_) : message(given_) {}
    template <class Named_> static const registered_string_in &get() {
        static const registered_string_in only_(+Named_::message);
        return only_;
    }
};

/* Of several messages, the first counts. */
class event_attributes {
    message message_;

  public:
    event_attributes() : message_("") {}
    template <class... Rest_>
    explicit event_attributes(const message &first_, const Rest_ &...) : message_(first_) {}
    template <class... Rest_>
    explicit event_attributes(const color &, const Rest_ &...rest_) : event_attributes(rest_...) {}
    template <class... Rest_>
    explicit event_attributes(const category &, const Rest_ &...rest_) : event_attributes(rest_...) {}
    template <class... Rest_>
    explicit event_attributes(const payload &, const Rest_ &...rest_) : event_attributes(rest_...) {}
    const char *chipify_text() const noexcept { return message_.chipify_text(); }
};

template <class = domain::global> struct scoped_range_in {
    template <class... Parts_> explicit scoped_range_in(const Parts_ &...parts_) {
        nvtxRangePushA(event_attributes(parts_...).chipify_text());
    }
    scoped_range_in(const scoped_range_in &) = delete;
    scoped_range_in &operator=(const scoped_range_in &) = delete;
    ~scoped_range_in() { nvtxRangePop(); }
};

/* What NVTX3_FUNC_RANGE_IF declares. */
class conditional_range {
    bool is_open_;

  public:
    conditional_range(bool is_wanted_, const char *text_) : is_open_(is_wanted_) {
        if (is_open_)
            nvtxRangePushA(text_);
    }
    conditional_range(const conditional_range &) = delete;
    ~conditional_range() {
        if (is_open_)
            nvtxRangePop();
    }
};

class range_handle {
    nvtxRangeId_t id_ = 0;

  public:
    typedef nvtxRangeId_t value_type;
    range_handle() = default;
    constexpr range_handle(decltype(nullptr)) noexcept {}
    constexpr explicit range_handle(nvtxRangeId_t number_) noexcept : id_(number_) {}
    constexpr nvtxRangeId_t get_value() const noexcept { return id_; }
    constexpr explicit operator bool() const noexcept { return id_ != 0; }
    friend constexpr bool operator==(range_handle a_, range_handle b_) noexcept { return a_.id_ == b_.id_; }
    friend constexpr bool operator!=(range_handle a_, range_handle b_) noexcept { return a_.id_ != b_.id_; }
};

template <class = domain::global, class... Parts_> range_handle start_range_in(const Parts_ &...parts_) {
    return range_handle(nvtxRangeStartA(event_attributes(parts_...).chipify_text()));
}
template <class = domain::global> void end_range_in(range_handle range_) noexcept {
    nvtxRangeEnd(range_.get_value());
}
template <class = domain::global, class... Parts_> void mark_in(const Parts_ &...parts_) {
    nvtxMarkA(event_attributes(parts_...).chipify_text());
}

template <class = domain::global> class unique_range_in {
    range_handle range_;

  public:
    template <class... Parts_>
    explicit unique_range_in(const Parts_ &...parts_) : range_(start_range_in(parts_...)) {}
    unique_range_in(unique_range_in &&other_) noexcept : range_(other_.range_) { other_.range_ = nullptr; }
    unique_range_in &operator=(unique_range_in &&other_) noexcept {
        unique_range_in taken_(std::move(other_));
        std::swap(range_, taken_.range_);
        return *this;
    }
    ~unique_range_in() {
        if (range_)
            end_range_in(range_);
    }
};

typedef named_category_in<> named_category;
typedef registered_string_in<> registered_string;
typedef scoped_range_in<> scoped_range;
typedef unique_range_in<> unique_range;

template <class... Parts_> range_handle start_range(const Parts_ &...parts_) {
    return start_range_in(parts_...);
}
inline void end_range(range_handle range_) noexcept {
    end_range_in(range_);
}
template <class... Parts_> void mark(const Parts_ &...parts_) {
    mark_in(parts_...);
}

} // namespace v1
} // namespace nvtx3
}

#define NVTX3_FUNC_RANGE_IF(condition_)                                                                      \
    const ::nvtx3::conditional_range chipify_function_range(static_cast<bool>(condition_), __func__);
#define NVTX3_FUNC_RANGE_IF_IN(domain_, condition_) NVTX3_FUNC_RANGE_IF(condition_)
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IF(true)
#define NVTX3_FUNC_RANGE_IN(domain_) NVTX3_FUNC_RANGE_IF(true)
#endif

#endif
