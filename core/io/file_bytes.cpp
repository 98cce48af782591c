#include "core/io/file_bytes.h"

#include "core/io/files.h"
#include "core/io/mapped_file.h"

namespace coppice {

FileBytes::FileBytes(std::string bytes)
    : m_bytes(std::make_shared<const std::string>(std::move(bytes))), m_view(*m_bytes)
{
}

FileBytes::FileBytes(std::shared_ptr<const MappedFile> mapped)
    : m_mapped(std::move(mapped)), m_view(m_mapped->view())
{
}

FileBytes FileBytes::streamed(const std::filesystem::path &path, const Task &task)
{
    constexpr qint64 leastMapped = 16 << 20;
    if (auto mapped = QFile(path).size() >= leastMapped ? MappedFile::open(path) : nullptr)
        return FileBytes(std::move(mapped));
    return readFile(path, task);
}

void FileBytes::release(std::size_t from, std::size_t to) const
{
    requireWhole();
    if (m_mapped)
        m_mapped->release(from, to);
}

void FileBytes::requireWhole() const
{
    if (m_mapped)
        m_mapped->requireWhole();
}

} // namespace coppice
