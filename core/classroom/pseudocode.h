#pragma once

#include "core/classroom/replay.h"

namespace coppice {

struct CodeLine {
    Cue cue;
    std::uint32_t depth;
    std::string text;
};

/// The learner's algorithm, with a line for each kind of step that it took in this replay.
std::vector<CodeLine> pseudocodeOf(const Replay &replay);

} // namespace coppice
