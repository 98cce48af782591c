#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

/// A table that is built into both programs.
struct Sample {
    std::string_view name;
    std::string_view title;
    std::string_view description;

    /// "sample:iris", which stands wherever the name of a data file can.
    std::string reference() const;
};

std::span<const Sample> samples();

/// The paths of the lessons that are built in, in the order in which they are offered.
std::vector<std::string> lessonPaths();

/// Where to read what the user named: the sample, if it is one, and otherwise the file.
std::filesystem::path locate(const std::string &reference);

/// The same for references in a file, whose paths start from its own folder.
inline auto locatorFrom(const std::filesystem::path &file)
{
    return [folder = file.parent_path()](const std::string &reference) {
        return locate(reference) == reference ? folder / reference : locate(reference);
    };
}

} // namespace coppice
