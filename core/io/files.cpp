#include "core/io/files.h"

#include "core/io/save_device.h"
#include "core/support/errors.h"

#include <QFile>
#include <QSaveFile>

#include <fmt/format.h>

namespace coppice {
namespace {

[[noreturn]] void failOn(const std::filesystem::path &path, std::string_view verb, const QFileDevice &file)
{
    throw Error(fmt::format("Cannot {} {}: {}.", verb, path.string(), file.errorString().toStdString()));
}

} // namespace

std::string readFile(const std::filesystem::path &path, const Task &task)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        failOn(path, "open", file);
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(file.size()));
    std::string piece(std::size_t{1} << 18, '\0');
    for (;;) {
        const qint64 count = file.read(piece.data(), static_cast<qint64>(piece.size()));
        if (count < 0)
            failOn(path, "read", file);
        if (count == 0)
            return bytes;
        bytes.append(piece, 0, static_cast<std::size_t>(count));
        task.report(static_cast<double>(bytes.size()) / static_cast<double>(bytes.capacity()));
    }
}

void writeDevice(const std::filesystem::path &path, const std::function<void(QIODevice &)> &produce)
{
    // Saving would put an ordinary file in the place of a device or a pipe.
    if (std::error_code absent; std::filesystem::is_other(path, absent))
        throw Error(fmt::format("Cannot save {}: it is not an ordinary file.", path.string()));
    QSaveFile file(QString::fromStdString(path.string()));
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        failOn(path, "save", file);
    try {
        produce(file);
    } catch (const WriteFailed &) {
        failOn(path, "save", file);
    }
    if (!file.commit())
        failOn(path, "save", file);
}

void writeFile(const std::filesystem::path &path, const std::function<void(const ByteSink &)> &produce)
{
    writeDevice(path,
                [&](QIODevice &file) { produce([&](std::string_view bytes) { writeAll(file, bytes); }); });
}

void writeFile(const std::filesystem::path &path, std::string_view contents)
{
    writeFile(path, [contents](const ByteSink &write) { write(contents); });
}

} // namespace coppice
