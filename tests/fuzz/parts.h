#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// One input stands for several files, or for the entries of a zip, whose checksums a fuzzer would never meet.

namespace coppice::fuzzing {

inline constexpr std::string_view partBreak = "\n====\n";

inline constexpr std::array projectEntries{"project.json", "cells.bin"};
inline constexpr std::array workbookEntries{"xl/1.xml", "xl/strings.xml",  "xl/styles.xml",
                                            "xl/2.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"};

/// Always `count` of them. Those that the input lacks are empty.
std::vector<std::string_view> partsOf(std::string_view input, std::size_t count);

/// An archive with a part of the input in each entry, and the other way round.
std::string zipOf(std::span<const char *const> entries, std::string_view input, bool compresses = false);
std::string inputOf(std::span<const char *const> entries, std::string zip);

} // namespace coppice::fuzzing
