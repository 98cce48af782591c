#pragma once

#include "core/evaluation/test_plan.h"
#include "core/io/read_options.h"

#include <span>
#include <string>
#include <vector>

namespace coppice {

/// The words on coppice-cli's command line that ask for these options.
std::vector<std::string> flagsOf(const ReadOptions &options);

std::vector<std::string> flagsOf(const TestPlan &plan, const std::string &testFile);

/// The words as one line for a POSIX shell, quoted where they need it.
std::string shellLine(std::span<const std::string> words);

} // namespace coppice
