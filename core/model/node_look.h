#pragma once

#include <cstdint>

namespace coppice {

/// How a node of the grown tree shows at one moment of a replay.
enum class NodeLook : std::uint8_t {
    Usual,
    Hidden,    ///< Not grown yet.
    Undecided, ///< It has its rows, but neither a test nor an answer.
    Leaf,      ///< Pruning has made it one.
    Ghost,     ///< Pruned away.
};

} // namespace coppice
