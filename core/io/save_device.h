#pragma once

#include <QIODevice>

#include <filesystem>
#include <functional>
#include <string_view>

namespace coppice {

/// Thrown while writing; writeDevice turns it into an Error that names the file and the cause.
class WriteFailed : public std::exception {};

inline void writeAll(QIODevice &device, std::string_view bytes)
{
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
    if (device.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throw WriteFailed();
}

/// Like writeFile, for a library that needs a device to seek in.
void writeDevice(const std::filesystem::path &path, const std::function<void(QIODevice &)> &produce);

} // namespace coppice
