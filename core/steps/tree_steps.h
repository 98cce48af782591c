#pragma once

#include "core/model/tree.h"

#include <optional>
#include <variant>

namespace coppice {

/// The learner searched for a split at this node.
struct SplitsConsidered {
    NodeId node;

    bool operator==(const SplitsConsidered &) const = default;
};

struct NodeSplit {
    NodeId node;
    Split split;
    std::vector<NodeId> children;

    bool operator==(const NodeSplit &) const = default;
};

struct GrowthStopped {
    NodeId node;
    LeafReason reason;

    bool operator==(const GrowthStopped &) const = default;
};

/// A subtree was weighed against its alternatives, by the errors that the phase goes by.
struct PruningWeighed {
    enum class Outcome : std::uint8_t { Kept, MadeLeaf, BranchRaised };

    NodeId node;
    Outcome outcome;
    double errorsAsLeaf;
    double errorsAsSubtree;
    std::optional<double> errorsAsBranch;
    BranchIndex branch = noBranch;        ///< If raised, the node takes this child's split and children.
    std::vector<double> errorsOfBranches; ///< They add up to the subtree's, less what its own test costs.

    bool operator==(const PruningWeighed &) const = default;
};

} // namespace coppice
