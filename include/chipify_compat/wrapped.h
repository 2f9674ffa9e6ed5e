/* A project may put CUB and Thrust in a namespace of its own. hipCUB has no such setting, and that of
 * rocThrust does not compile in ROCm 7. So that namespace is led to the two, and the setting is hidden from
 * them. This goes right before their headers, and may be read again. */
#include "detail/base.h"

#if defined(__cplusplus) && !CHIPIFY_NVIDIA
namespace hipcub {}
namespace thrust {}

#ifdef THRUST_CUB_WRAPPED_NAMESPACE
namespace THRUST_CUB_WRAPPED_NAMESPACE {
namespace hipcub = ::hipcub;
namespace thrust {
using namespace ::thrust;
}
} // namespace THRUST_CUB_WRAPPED_NAMESPACE
#undef THRUST_CUB_WRAPPED_NAMESPACE
#endif

#ifdef THRUST_WRAPPED_NAMESPACE
namespace THRUST_WRAPPED_NAMESPACE {
namespace thrust {
using namespace ::thrust;
}
} // namespace THRUST_WRAPPED_NAMESPACE
#undef THRUST_WRAPPED_NAMESPACE
#endif

#ifdef CUB_WRAPPED_NAMESPACE
namespace CUB_WRAPPED_NAMESPACE {
namespace hipcub = ::hipcub;
}
#endif

#if defined(CUB_NS_PREFIX) && defined(CUB_NS_POSTFIX)
CUB_NS_PREFIX
namespace hipcub = ::hipcub;
CUB_NS_POSTFIX
#endif
#endif
