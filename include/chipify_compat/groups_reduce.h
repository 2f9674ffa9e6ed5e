/* Reductions and scans over cooperative groups, and their operators.
 *
 * Values are combined in the order in which CUDA combines them, so floating-point sums round alike. */
#ifndef CHIPIFY_COMPAT_GROUPS_REDUCE_H
#define CHIPIFY_COMPAT_GROUPS_REDUCE_H

#include "groups.h"

#if CHIPIFY_GPU_COMPILER && CHIPIFY_NVIDIA
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#elif CHIPIFY_GPU_COMPILER
extern "C++" {
namespace chipify_cg {

#define CHIPIFY_OPERATOR(name_, combined_)                                                                   \
    template <class Value_> struct name_ {                                                                   \
        CHIPIFY_DEVICE Value_ operator()(Value_ a_, Value_ b_) const {                                       \
            return combined_;                                                                                \
        }                                                                                                    \
    }

/* Unlike the standard library's, less and greater give the chosen value. */
CHIPIFY_OPERATOR(plus, (a_ + b_));
CHIPIFY_OPERATOR(less, (b_ < a_ ? b_ : a_));
CHIPIFY_OPERATOR(greater, (a_ < b_ ? b_ : a_));
CHIPIFY_OPERATOR(bit_and, (a_ & b_));
CHIPIFY_OPERATOR(bit_or, (a_ | b_));
CHIPIFY_OPERATOR(bit_xor, (a_ ^ b_));

#undef CHIPIFY_OPERATOR

template <class Group_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_scan_lanes(const Group_ &group_, Value_ value_, Combine_ &combine_) {
    for (unsigned step_ = 1; step_ < group_.size(); step_ *= 2) {
        Value_ earlier_ = group_.shfl_up(value_, step_);
        if (step_ <= group_.thread_rank())
            value_ = combine_(value_, earlier_);
    }
    return value_;
}

/* Turns an inclusive scan into an exclusive one. */
template <class Group_, class Value_>
CHIPIFY_DEVICE Value_ chipify_shift_scan(const Group_ &group_, Value_ scan_) {
    const Value_ earlier_ = group_.shfl_up(scan_, 1);
    return group_.thread_rank() == 0 ? Value_{} : earlier_;
}

template <class Group_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_scan(const Group_ &group_, Value_ value_, Combine_ &combine_, bool exclusive_,
                                   const chipify_lane_group *) {
    const Value_ scan_ = chipify_scan_lanes(group_, value_, combine_);
    return exclusive_ ? chipify_shift_scan(group_, scan_) : scan_;
}

/* Each warp scans its own values, and then the totals of all the warps. */
template <class Group_, class Value_, class Combine_, unsigned Size_>
CHIPIFY_DEVICE Value_ chipify_scan(const Group_ &tile_, Value_ value_, Combine_ &combine_, bool exclusive_,
                                   const chipify_wide_tile<Size_> *) {
    const chipify_narrow_tile<32> warp_(0, 1);
    const chipify_narrow_tile<Size_ / 32> totals_(0, 1);
    Value_ scan_ = chipify_scan_lanes(warp_, value_, combine_);
    const Value_ sums_ =
        chipify_scan_lanes(totals_, tile_.chipify_from_warp(scan_, 31, totals_.thread_rank()), combine_);
    const unsigned own_ = tile_.thread_rank() / 32;
    Value_ before_ = warp_.shfl(chipify_shift_scan(totals_, sums_), static_cast<int>(own_));
    scan_ = warp_.shfl_up(scan_, exclusive_ ? 1 : 0);
    if (exclusive_ && warp_.thread_rank() == 0)
        return before_;
    return own_ == 0 ? scan_ : static_cast<Value_>(combine_(scan_, before_));
}

template <unsigned Size_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_reduce(const chipify_narrow_tile<Size_> &tile_, Value_ value_,
                                     Combine_ &combine_) {
    for (unsigned step_ = Size_ / 2; step_ != 0; step_ /= 2)
        value_ = combine_(value_, tile_.shfl_xor(value_, step_));
    return value_;
}

template <class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_reduce(const coalesced_group &group_, Value_ value_, Combine_ &combine_) {
    if (group_.size() == 32)
        return chipify_reduce(chipify_narrow_tile<32>(0, 1), value_, combine_);
    return group_.shfl(chipify_scan_lanes(group_, value_, combine_), static_cast<int>(group_.size() - 1));
}

template <unsigned Size_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_reduce(const chipify_wide_tile<Size_> &tile_, Value_ value_,
                                     Combine_ &combine_) {
    const chipify_narrow_tile<Size_ / 32> totals_(0, 1);
    const Value_ total_ = chipify_reduce(chipify_narrow_tile<32>(0, 1), value_, combine_);
    return chipify_reduce(totals_, tile_.chipify_from_warp(total_, 0, totals_.thread_rank()), combine_);
}

template <class Group_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ reduce(const Group_ &group_, Value_ value_, Combine_ &&combine_) {
    return chipify_reduce(group_, value_, combine_);
}

template <class Group_, class Target_, class Value_, class Combine_>
CHIPIFY_DEVICE void reduce_store_async(const Group_ &group_, Target_ *target_, Value_ value_,
                                       Combine_ &&combine_) {
    const Value_ total_ = chipify_reduce(group_, value_, combine_);
    if (group_.thread_rank() == 0)
        *target_ = total_;
}

template <class Group_, class Value_, class Combine_ = plus<Value_>>
CHIPIFY_DEVICE Value_ inclusive_scan(const Group_ &group_, Value_ value_, Combine_ &&combine_ = Combine_()) {
    return chipify_scan(group_, value_, combine_, false, &group_);
}

template <class Group_, class Value_, class Combine_ = plus<Value_>>
CHIPIFY_DEVICE Value_ exclusive_scan(const Group_ &group_, Value_ value_, Combine_ &&combine_ = Combine_()) {
    return chipify_scan(group_, value_, combine_, true, &group_);
}

/* Applies the operator to a cuda::atomic or atomic_ref, and returns the value that was there. */
template <class Atomic_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_update(Atomic_ &total_, Value_ value_, Combine_ &combine_) {
    typename Atomic_::value_type old_ = total_.load();
    while (!total_.compare_exchange_strong(old_, combine_(old_, value_))) {
    }
    return old_;
}

template <class Group_, class Atomic_, class Value_, class Combine_>
CHIPIFY_DEVICE void reduce_update_async(const Group_ &group_, Atomic_ &&total_, Value_ value_,
                                        Combine_ &&combine_) {
    value_ = chipify_reduce(group_, value_, combine_);
    if (group_.thread_rank() == 0)
        chipify_update(total_, value_, combine_);
}

template <class Group_, class Atomic_, class Value_, class Combine_>
CHIPIFY_DEVICE Value_ chipify_scan_update(const Group_ &group_, Atomic_ &total_, Value_ value_,
                                          Combine_ &combine_, bool exclusive_) {
    const Value_ scan_ = chipify_scan(group_, value_, combine_, exclusive_, &group_);
    const bool is_empty_ = exclusive_ && group_.thread_rank() == 0;
    const unsigned last_ = static_cast<unsigned>(group_.size() - 1);
    Value_ before_ = scan_;
    if (group_.thread_rank() == last_)
        before_ = chipify_update(total_,
                                 !exclusive_ ? scan_
                                 : is_empty_ ? value_
                                             : static_cast<Value_>(combine_(scan_, value_)),
                                 combine_);
    before_ = group_.shfl(before_, last_);
    return is_empty_ ? before_ : static_cast<Value_>(combine_(before_, scan_));
}

template <class Group_, class Atomic_, class Value_, class Combine_ = plus<Value_>>
CHIPIFY_DEVICE Value_ inclusive_scan_update(const Group_ &group_, Atomic_ &&total_, Value_ value_,
                                            Combine_ &&combine_ = Combine_()) {
    return chipify_scan_update(group_, total_, value_, combine_, false);
}

template <class Group_, class Atomic_, class Value_, class Combine_ = plus<Value_>>
CHIPIFY_DEVICE Value_ exclusive_scan_update(const Group_ &group_, Atomic_ &&total_, Value_ value_,
                                            Combine_ &&combine_ = Combine_()) {
    return chipify_scan_update(group_, total_, value_, combine_, true);
}

} // namespace chipify_cg
}
#endif

#endif
