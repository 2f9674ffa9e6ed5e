// Gives a message in each way that NVTX's C++ interface has.
#include "nvtx_classes.h"

struct Library {
    static constexpr const char *name = "library";
};

struct Step {
    static constexpr const char *message = "step";
};

static void traced(bool is_wanted) {
    NVTX3_FUNC_RANGE_IF_IN(Library, is_wanted);
    nvtx3::mark_in<Library>(nvtx3::registered_string_in<Library>::get<Step>());
}

int main() {
    NVTX3_FUNC_RANGE();
    traced(false);
    traced(true);
    const std::string text = "text";
    const nvtx3::event_attributes event{nvtx3::rgb{1, 2, 3}, nvtx3::category{1}, text, nvtx3::payload{2.5},
                                        "later"};
    {
        const nvtx3::scoped_range outer{event};
        const nvtx3::scoped_range_in<Library> inner{L"wide", nvtx3::argb{1, 2, 3, 4}};
    }
    nvtx3::end_range(nvtx3::start_range("handle"));
    nvtx3::unique_range first{"moved"};
    const nvtx3::unique_range second = std::move(first);
}
