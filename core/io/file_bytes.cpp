#include "core/io/file_bytes.h"

#include "core/io/files.h"

#include <QFile>

#include <sys/mman.h>

#include <algorithm>

namespace coppice {

FileBytes::FileBytes(std::string bytes)
{
    const auto kept = std::make_shared<const std::string>(std::move(bytes));
    m_view = *kept;
    m_owner = kept;
}

FileBytes FileBytes::streamed(const std::filesystem::path &path, const Task &task)
{
    constexpr qint64 leastMapped = 16 << 20;
    QFile file(path);
    if (file.size() >= leastMapped && file.open(QIODevice::ReadOnly)) {
        // The file is laid over a longer stretch of zeros, which supplies the null.
        const auto size = static_cast<std::size_t>(file.size());
        void *start = mmap(nullptr, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start != MAP_FAILED) {
            FileBytes bytes;
            bytes.m_owner = std::shared_ptr<void>(start, [size](void *mapped) { munmap(mapped, size + 1); });
            bytes.m_mapping = static_cast<char *>(start);
            bytes.m_view = {bytes.m_mapping, size};
            if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file.handle(), 0) != MAP_FAILED)
                return bytes;
        }
    }
    return readFile(path, task);
}

void FileBytes::release(std::size_t from, std::size_t to) const
{
    // The system maps pages in groups of up to this many bytes.
    constexpr std::size_t group = 2 << 20;
    if (m_mapping != nullptr && to / group > from / group) {
        const std::size_t first = (std::max(from / group, std::size_t{1}) - 1) * group;
        madvise(m_mapping + first, std::min(to, m_view.size()) / group * group - first, MADV_DONTNEED);
    }
}

} // namespace coppice
