#pragma once

#include "core/model/tree.h"

#include <functional>
#include <optional>
#include <variant>

namespace coppice {

enum class Phase : std::uint8_t { Growing, Collapsing, Pruning, PruningOnHeldOutRows };

/// The steps up to the matching ScopeClosed belong to this phase and work on these rows. With the rows
/// known, any arithmetic can be worked out again, so the steps themselves carry little.
struct ScopeOpened {
    Phase phase;
    Selection rows;

    bool operator==(const ScopeOpened &) const = default;
};

struct ScopeClosed {
    bool operator==(const ScopeClosed &) const = default;
};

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
    BranchIndex branch = noBranch; ///< If raised, the node takes this child's split and children.

    bool operator==(const PruningWeighed &) const = default;
};

using Step =
    std::variant<ScopeOpened, ScopeClosed, SplitsConsidered, NodeSplit, GrowthStopped, PruningWeighed>;

/// Gets the steps on the thread that called the learner, in one order whatever the other threads did.
using StepObserver = std::function<void(Step)>;

} // namespace coppice
