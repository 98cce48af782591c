#include "fuzz/parts.h"

#include "core/io/save_device.h"
#include "core/io/zip.h"

namespace coppice::fuzzing {

std::vector<std::string_view> partsOf(std::string_view input, std::size_t count)
{
    std::vector<std::string_view> parts;
    while (parts.size() + 1 < count) {
        parts.push_back(input.substr(0, input.find(partBreak)));
        input.remove_prefix(std::min(input.size(), parts.back().size() + partBreak.size()));
    }
    parts.push_back(input);
    return parts;
}

std::string zipOf(std::span<const char *const> entries, std::string_view input, bool compresses)
{
    const std::vector<std::string_view> parts = partsOf(input, entries.size());
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    ZipWriter zip(buffer);
    for (std::size_t i = 0; i < entries.size(); ++i)
        zip.add(entries[i], compresses, [&](QIODevice &entry) { writeAll(entry, parts[i]); });
    zip.finish();
    return buffer.data().toStdString();
}

std::string inputOf(std::span<const char *const> entries, std::string zip)
{
    const ZipReader reader("seed", std::move(zip));
    std::string input;
    for (const char *name : entries)
        reader.stream(name, [&](QIODevice &entry, qint64 size) {
            input.append(input.empty() ? "" : partBreak).append(entry.read(size).toStdString());
        });
    return input;
}

} // namespace coppice::fuzzing
