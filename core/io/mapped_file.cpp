#include "core/io/mapped_file.h"

#include "core/support/errors.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

namespace coppice {

/// What the signal handler knows of a mapping. It can take no lock.
struct MappedFile::Guard {
    std::atomic<char *> start;
    std::atomic<std::size_t> size;
    std::atomic<bool> hasFaulted;
};

namespace {

// With all of these in use, a further file is read and not mapped.
std::array<MappedFile::Guard, 32> mappingGuards;
struct sigaction earlierBusAction;

void onBusError(int signal, siginfo_t *info, void *)
{
    for (MappedFile::Guard &guard : mappingGuards) {
        char *const start = guard.start;
        const std::size_t size = guard.size;
        if (start == nullptr ||
            reinterpret_cast<std::uintptr_t>(info->si_addr) - reinterpret_cast<std::uintptr_t>(start) >= size)
            continue;
        guard.hasFaulted = true;
        if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
            return;
    }
    // The fault is not ours, so it takes its usual course.
    sigaction(signal, &earlierBusAction, nullptr);
    std::ignore = std::raise(signal);
}

MappedFile::Guard *guardMapping(char *start, std::size_t size)
{
    [[maybe_unused]] static const int installed = [] {
        struct sigaction action = {};
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        return sigaction(SIGBUS, &action, &earlierBusAction);
    }();
    for (MappedFile::Guard &guard : mappingGuards) {
        if (char *none = nullptr; guard.start.compare_exchange_strong(none, start)) {
            guard.hasFaulted = false;
            guard.size = size;
            return &guard;
        }
    }
    return nullptr;
}

} // namespace

std::shared_ptr<const MappedFile> MappedFile::open(const std::filesystem::path &path)
{
    const auto mapped = std::make_shared<MappedFile>(path);
    if (!mapped->m_file.open(QIODevice::ReadOnly))
        return nullptr;
    // The file is laid over a longer stretch of zeros, which supplies the null.
    const auto size = static_cast<std::size_t>(mapped->m_file.size());
    void *start = mmap(nullptr, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return nullptr;
    mapped->m_start = static_cast<char *>(start);
    mapped->m_size = size;
    mapped->m_guard = guardMapping(mapped->m_start, size);
    if (mapped->m_guard == nullptr ||
        mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, mapped->m_file.handle(), 0) == MAP_FAILED)
        return nullptr;
    // Were rows added to the file, they would show in place of the null, unless its page is a copy.
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    char *const last = mapped->m_start + size / page * page;
    const auto rest = static_cast<ssize_t>(size % page);
    if (mmap(last, page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) ==
            MAP_FAILED ||
        pread(mapped->m_file.handle(), last, rest, last - mapped->m_start) != rest)
        return nullptr;
    return mapped;
}

MappedFile::~MappedFile()
{
    if (m_guard != nullptr) {
        m_guard->size = 0;
        m_guard->start = nullptr;
    }
    if (m_start != nullptr)
        munmap(m_start, m_size + 1);
}

void MappedFile::release(std::size_t from, std::size_t to) const
{
    // The system maps pages in groups of up to this many bytes.
    constexpr std::size_t group = 2 << 20;
    if (to / group > from / group) {
        const std::size_t first = (std::max(from / group, std::size_t{1}) - 1) * group;
        madvise(m_start + first, std::min(to, m_size) / group * group - first, MADV_DONTNEED);
    }
}

void MappedFile::requireWhole() const
{
    // A cut within a page brings zeros without a fault.
    struct stat status = {};
    if (m_guard->hasFaulted || fstat(m_file.handle(), &status) != 0 ||
        static_cast<std::size_t>(status.st_size) < m_size)
        throw Error(m_file.filesystemFileName().filename().string() +
                    " was cut short while it was being read. Try again once nothing is writing to it.");
}

} // namespace coppice
