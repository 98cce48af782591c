#pragma once

#include "core/support/task.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace coppice {

class MappedFile;

/// A file's contents, followed by a null. Copies share them.
class FileBytes {
public:
    FileBytes(std::string bytes);

    /// A large file is mapped rather than read, so that going through it needs little memory.
    static FileBytes streamed(const std::filesystem::path &path, const Task &task);

    std::string_view view() const { return m_view; }
    void skip(std::size_t count) { m_view.remove_prefix(count); }

    /// Gives back the memory of a mapped stretch, once it has been read. It can still be read, from the file.
    void release(std::size_t from, std::size_t to) const;

    /// Throws an Error if a mapped file has been cut short. Releasing checks this too.
    void requireWhole() const;

private:
    explicit FileBytes(std::shared_ptr<const MappedFile> mapped);

    std::shared_ptr<const std::string> m_bytes;
    std::shared_ptr<const MappedFile> m_mapped;
    std::string_view m_view;
};

} // namespace coppice
