#include "app/common/memory.h"

#ifdef COPPICE_USES_MIMALLOC
#include <mimalloc.h>
#endif

namespace coppice {

void preferLargePages()
{
#ifdef COPPICE_USES_MIMALLOC
    mi_option_enable(mi_option_large_os_pages);
#endif
}

} // namespace coppice
