#pragma once

#include "core/data/dataset.h"

namespace coppice::fuzzing {

/// The contents of the files with this extension, or of all, in a folder of the sources. It may be absent.
std::vector<std::string> filesIn(const std::string &folder, std::string_view extension = {});

/// A few rows with every type of column, a hierarchy and gaps. The seeds of tree text are about it.
const Dataset &mixedTable();

// These are made by today's writers, so a new learner or field is fuzzed without a new file.
std::vector<std::string> modelSeeds();
std::vector<std::string> projectSeeds();
std::vector<std::string> experimentSeeds();

std::vector<std::string> lessonSeeds();

} // namespace coppice::fuzzing
