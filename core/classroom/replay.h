#pragma once

#include "core/learners/learner.h"
#include "core/model/node_look.h"

#include <deque>
#include <memory>
#include <optional>

namespace coppice {

/// A learner's run, with every step that it took.
struct Recording {
    LearnerSpec spec;
    TrainingTable table;
    std::shared_ptr<const Model> model;
    std::deque<Step> steps;
    Dataset source; ///< The table before its filters.
};

Recording record(const LearnerSpec &spec, const Dataset &data, const Task &task = {});

/// A tree as it stands at one moment.
struct TreeState {
    /// The whole grown tree, so that a node has one place from first to last, and how each node shows now.
    Tree grown;
    std::vector<NodeLook> looks;
    /// The tree that would predict now. Its nodes have the steps' ids.
    Tree live;
    std::vector<NodeIndex> grownOfId; ///< A node into which a branch was raised shows where that branch did.

    bool operator==(const TreeState &) const = default;
};

/// A Recording as moments to go back and forth between. A moment is a step that is worth showing, and the
/// last is the finished model. Each state is worked out from the steps alone, so it is the same from any
/// direction.
class Replay {
public:
    explicit Replay(Recording recording, const Task &task = {});

    const Recording &recording() const { return m_recording; }
    const Dataset &data() const { return m_recording.table.data; }
    std::size_t size() const { return m_moments.size() + 1; }

    /// Null at the last moment.
    const Step *stepAt(std::size_t moment) const
    {
        return moment < m_moments.size() ? &m_recording.steps[m_moments[moment].step] : nullptr;
    }
    template <class Kind>
    const Kind *stepAs(std::size_t moment) const
    {
        return std::get_if<Kind>(stepAt(moment));
    }

    /// The scope that a moment is in, or that was the last.
    const ScopeOpened &scopeAt(std::size_t moment) const;
    Cue cueAt(std::size_t moment) const;

    /// The node that the step is about, if any.
    std::optional<NodeId> nodeAt(std::size_t moment) const;

    /// The last moment of the subtree or the rule in hand, and of the phase. From there, of the next.
    std::size_t endOfPart(std::size_t moment) const;
    std::size_t endOfPhase(std::size_t moment) const;

    /// Null if no tree is grown. Its nodes' ids are their positions.
    const Tree *grownTree() const { return m_grown ? &*m_grown : nullptr; }
    const Selection &growingRows() const { return m_growingRows; }
    bool isAboutTree(std::size_t moment) const;

    /// These two give the state once the moment's step is done.
    TreeState treeAt(std::size_t moment, const Task &task = {}) const;
    RuleList rulesAt(std::size_t moment) const;

private:
    struct Moment {
        std::size_t step;
        std::size_t scope;
    };

    void regrow(const Task &task);

    Recording m_recording;
    std::vector<Moment> m_moments;
    std::optional<Tree> m_grown;
    Selection m_growingRows;
};

} // namespace coppice
