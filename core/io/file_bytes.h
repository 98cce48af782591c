#pragma once

#include "core/support/task.h"

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace coppice {

/// A file's contents, followed by a null. Copies share them.
class FileBytes {
public:
    FileBytes(std::string bytes);

    /// A large file is mapped rather than read, so that going through it needs little memory.
    static FileBytes streamed(const std::filesystem::path &path, const Task &task);

    std::string_view view() const { return m_view; }
    void skip(std::size_t count) { m_view.remove_prefix(count); }

    /// Gives back the memory of a mapped stretch. It can still be read, from the file.
    void release(std::size_t from, std::size_t to) const;

private:
    FileBytes() = default;

    std::shared_ptr<const void> m_owner;
    std::string_view m_view;
    char *m_mapping = nullptr;
};

} // namespace coppice
