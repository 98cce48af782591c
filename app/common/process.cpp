#include "app/common/process.h"

#include <csignal>
#include <new>
#include <tuple>

#ifdef COPPICE_USES_MIMALLOC
#include <mimalloc.h>

namespace {

void *orBadAlloc(void *memory)
{
    if (memory == nullptr)
        throw std::bad_alloc();
    return memory;
}

} // namespace

// Debian's mimalloc is built as C, and its operator new aborts where it should throw. Its operator delete
// serves. NOLINTBEGIN(misc-new-delete-overloads)
void *operator new(std::size_t size)
{
    return orBadAlloc(mi_malloc(size));
}

void *operator new[](std::size_t size)
{
    return operator new(size);
}

void *operator new(std::size_t size, std::align_val_t alignment)
{
    return orBadAlloc(mi_malloc_aligned(size, static_cast<std::size_t>(alignment)));
}

void *operator new[](std::size_t size, std::align_val_t alignment)
{
    return operator new(size, alignment);
}
// NOLINTEND(misc-new-delete-overloads)
#endif

namespace coppice {

void prepareProcess()
{
#ifdef COPPICE_USES_MIMALLOC
    // Learning takes and frees memory all the time, and a forest takes a great deal. With large pages, the
    // system clears it in few steps and not in very many.
    mi_option_enable(mi_option_large_os_pages);
#endif
    // A write past the limit then fails as on a full disk, and does not end the program.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace coppice
