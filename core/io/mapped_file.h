#pragma once

#include <QFile>

#include <filesystem>
#include <memory>
#include <string_view>

namespace coppice {

/// A file laid into memory and followed by a null. If another program cuts it short, the lost part reads as
/// zeros, where the system would end the process with SIGBUS.
class MappedFile {
public:
    /// Null if the file cannot be mapped.
    static std::shared_ptr<const MappedFile> open(const std::filesystem::path &path);

    explicit MappedFile(const std::filesystem::path &path) : m_file(path) {}
    MappedFile(const MappedFile &) = delete;
    MappedFile &operator=(const MappedFile &) = delete;
    ~MappedFile();

    std::string_view view() const { return {m_start, m_size}; }

    /// Gives back the memory of a stretch. It can still be read, from the file.
    void release(std::size_t from, std::size_t to) const;

    /// Throws an Error if any of what has been read may be such zeros.
    void requireWhole() const;

    struct Guard;

private:
    QFile m_file;
    char *m_start = nullptr;
    std::size_t m_size = 0;
    Guard *m_guard = nullptr;
};

} // namespace coppice
