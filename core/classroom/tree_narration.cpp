#include "core/classroom/narration.h"
#include "core/classroom/pruning_narration.h"
#include "core/learners/node_report.h"
#include "core/model/division.h"
#include "core/model/tree_rules.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace coppice {
namespace {

constexpr std::size_t mostLinesListed = 30;

class TreeNarrator {
public:
    TreeNarrator(const Replay &replay, std::size_t moment, const NarrationOptions &options, const Task &task)
        : m_replay(replay),
          m_moment(moment),
          m_options(options),
          m_task(task),
          m_schema(replay.data().schema()),
          m_learner(replay.recording().spec.learner()),
          m_before(replay.treeAt(replay.stepAs<PruningWeighed>(moment) ? moment - 1 : moment, task)),
          m_tree(m_before.live),
          m_id(replay.nodeAt(moment).value_or(NodeId{0})),
          m_node(m_tree.find(m_id))
    {
    }

    Narration tell()
    {
        const ScopeOpened &scope = m_replay.scopeAt(m_moment);
        m_told.rows = rowsAtNode(
            m_replay.data(), scope.phase == Phase::PruningOnHeldOutRows ? scope.rows : m_replay.growingRows(),
            m_tree, m_node, m_task);
        std::visit([this](const auto &step) { tell(step); }, *m_replay.stepAt(m_moment));
        const bool hasChanged =
            m_replay.stepAs<PruningWeighed>(m_moment) != nullptr && !m_options.hidesAnswer;
        TreeState state = hasChanged ? m_replay.treeAt(m_moment, m_task) : std::move(m_before);
        m_told.focus = state.grownOfId[static_cast<std::size_t>(m_id)];
        m_told.drawn = std::move(state.grown);
        m_told.looks = std::move(state.looks);
        if (state.live.size() < 1000)
            m_told.regions = regionsOf(state.live);
        return std::move(m_told);
    }

private:
    std::vector<Rule> regionsOf(const Tree &tree) const
    {
        const RuleSet rules = rulesOf(tree, m_task);
        return rules.rules().empty() ? std::vector{rules.parts().otherwise} : rules.rules();
    }

    /// "the root", "outlook = sunny"
    std::string place() const
    {
        return m_node == Tree::root ? "the root"
                                    : conditionText(m_tree.conditionOf(m_node), m_schema, Symbols::Typeset);
    }

    std::string whatIsHere() const
    {
        const Node &node = m_tree[m_node];
        return fmt::format("{} {} here: {}.", rowWeightText(node.weight), node.weight == 1 ? "is" : "are",
                           classesText(node.predictor, m_schema));
    }

    void tell(const ScopeOpened &scope)
    {
        m_told.title = nameOf(scope.phase);
        if (scope.phase != Phase::Growing) {
            m_told.text = describePruning(scope);
            return;
        }
        m_told.title = "The start";
        m_told.text =
            fmt::format("The tree starts as one node with {}: {}.", rowWeightText(m_tree[Tree::root].weight),
                        classesText(m_tree[Tree::root].predictor, m_schema));
        if (labelledRows(m_replay.data(), m_replay.recording().table.rows).size() > scope.rows.size())
            m_told.text += " The others are held out for pruning.";
    }

    void tell(const SplitsConsidered &)
    {
        const Recording &recording = m_replay.recording();
        const auto rank = [&](std::optional<Measure> measure) {
            return reportOnNode(recording.table, recording.spec, *m_replay.grownTree(),
                                static_cast<NodeIndex>(m_id), measure, m_task, true)
                .ranking;
        };
        const SplitRanking own = rank({});
        m_told.title = "Which test at " + place() + "?";
        m_told.text = whatIsHere() + " " + verdictOn(own);
        ask(own);
        m_told.ranking = m_options.measure ? rank(m_options.measure) : own;
        if (m_options.measure && !own.splits.empty() && m_told.ranking->splits.front().split)
            m_told.text += fmt::format(" By {}, the best would be {}.", nameOf(*m_options.measure),
                                       testText(m_told.ranking->splits.front(), m_schema));
    }

    std::string verdictOn(const SplitRanking &ranking) const
    {
        const std::string_view measure = nameOf(ranking.rules.measure);
        if (ranking.splits.empty() || ranking.splits.front().candidate.verdict != Verdict::Chosen)
            return ranking.splits.empty() || !ranking.splits.front().split
                       ? "No attribute offers a split that is allowed."
                       : fmt::format("The best {} is {}, for {}. {}", measure,
                                     figureText(ranking.splits.front().candidate.score),
                                     testText(ranking.splits.front(), m_schema),
                                     explanationOf(ranking.splits.front().candidate.verdict));
        const RankedSplit &winner = ranking.splits.front();
        std::string text = fmt::format("The best {} is {}, for {}.", measure,
                                       figureText(winner.candidate.score), testText(winner, m_schema));
        if (ranking.rules.measure == Measure::Misclassification)
            text = fmt::format("The fewest errors, {}, are those of {}.", errorsOf(winner),
                               testText(winner, m_schema));
        std::vector<std::string> tied;
        for (const RankedSplit &rival : std::span(ranking.splits).subspan(1)) {
            const double lead = rival.candidate.score - winner.candidate.score;
            if (rival.candidate.verdict == Verdict::Eligible && lead >= -ranking.rules.tolerance &&
                tied.size() < 3)
                tied.push_back(testText(rival, m_schema));
            else if (rival.split && lead > 0 && &rival == &ranking.splits[1])
                text +=
                    fmt::format(" {} scores {}, but is ruled out. {}", testText(rival, m_schema),
                                figureText(rival.candidate.score), explanationOf(rival.candidate.verdict));
        }
        return tied.empty() ? text
                            : text + fmt::format(" It ties with {}, and wins by being the earlier column.",
                                                 fmt::join(tied, " and "));
    }

    static std::string errorsOf(const RankedSplit &ranked)
    {
        double total = 0;
        double right = 0;
        for (std::size_t branch = 0; branch < ranked.table.branchCount(); ++branch) {
            total += ranked.table.weightOf(ranked.table.branch(branch));
            right += std::ranges::max(ranked.table.branch(branch));
        }
        return weightText(total - right) + "/" + weightText(total);
    }

    void ask(const SplitRanking &ranking)
    {
        constexpr std::size_t mostChoices = 5;
        std::map<std::pair<ColumnIndex, std::string>, bool> columns;
        for (const RankedSplit &ranked : ranking.splits)
            if (ranked.split && columns.size() < mostChoices)
                columns[{ranked.candidate.column, subjectText(ranked.split->branches().front(), m_schema)}] =
                    ranked.candidate.verdict == Verdict::Chosen;
        if (columns.empty())
            return;
        Question question{
            m_told.title,
            fmt::format("{} Which attribute has the best {}?", whatIsHere(), nameOf(ranking.rules.measure)),
            {},
            columns.size()};
        for (const auto &[column, isChosen] : columns) {
            question.answer = isChosen ? question.choices.size() : question.answer;
            question.choices.push_back(column.second);
        }
        question.choices.emplace_back("none: a leaf");
        m_told.question = std::move(question);
    }

    void tell(const NodeSplit &step)
    {
        const std::string name = subjectText(step.split.branches().front(), m_schema);
        m_told.title = fmt::format("At {}, split on {}", place(), name);
        m_told.text = fmt::format("The {} go down {}, and each is then treated in the same way.",
                                  rowWeightText(m_tree[m_node].weight),
                                  counted(step.children.size(), "branch", "branches"));
        double divided = 0;
        for (const WeightedRow &row : m_told.rows)
            divided += step.split.branchOf(m_replay.data(), row.row) == noBranch ? row.weight : 0;
        m_told.table.lines = {{name, "rows", "classes"}};
        for (BranchIndex branch = 0; branch < std::min(step.children.size(), mostLinesListed); ++branch) {
            const Node &child = m_tree[m_tree[m_node].children[branch]];
            const std::string text = branchText(step.split.branches()[branch], m_schema);
            m_told.table.lines.push_back(
                {text, weightText(child.weight), classesText(child.predictor, m_schema)});
            if (const double share = step.split.shares()[branch]; divided > 0)
                m_told.working.push_back(
                    {text, fmt::format("{} known + {} × {} = {}", weightText(child.weight - share * divided),
                                       figureText(share), weightText(divided), weightText(child.weight))});
        }
        if (divided > 0)
            m_told.text += fmt::format(" For {}, {} is missing. Each of those goes down every branch in "
                                       "part, in the shares of the known rows.",
                                       rowWeightText(divided), name);
    }

    void tell(const GrowthStopped &step)
    {
        m_told.title = "A leaf at " + place();
        const Tree *finished = m_replay.recording().model->tree();
        // Some learners give a branch without rows an answer of their own.
        const bool isAsGrown = finished != nullptr && finished->size() == m_replay.grownTree()->size();
        const double answer =
            isAsGrown ? finished->answerAt(static_cast<NodeIndex>(m_id)) : m_tree.answerAt(m_node);
        m_told.text = (step.reason == LeafReason::NoRows ? "" : whatIsHere() + " ") +
                      whyLeaf(step.reason, m_learner) +
                      (isMissing(answer) ? " It gives no answer."
                                         : " It predicts " + predictionText(answer, m_schema) + ".");
    }

    void tell(const PruningWeighed &step)
    {
        const std::string name = subjectText(m_tree[m_node].test().branches().front(), m_schema);
        m_told.title = fmt::format("Keep the test of {} at {}?", name, place());
        narratePruning(m_told, step, m_replay.scopeAt(m_moment), m_tree, m_node, m_schema);
        m_told.question = {m_told.title,
                           whatIsHere() + " Is this subtree worth keeping?",
                           {"keep it", "prune it to a leaf"},
                           static_cast<std::size_t>(step.outcome)};
        if (step.errorsAsBranch)
            m_told.question->choices.emplace_back("raise its heaviest branch");
    }

    void tell(const Remarked &step)
    {
        m_told.title = step.title;
        m_told.text = step.why;
        m_told.table.lines = step.table;
    }

    void tell(const auto &) {}

    const Replay &m_replay;
    std::size_t m_moment;
    const NarrationOptions &m_options;
    const Task &m_task;
    const Schema &m_schema;
    const Learner &m_learner;
    TreeState m_before; ///< Before a step of pruning, and after any other.
    const Tree &m_tree;
    NodeId m_id;
    NodeIndex m_node;
    Narration m_told;
};

} // namespace

Narration narrateTree(const Replay &replay, std::size_t moment, const NarrationOptions &options,
                      const Task &task)
{
    return TreeNarrator(replay, moment, options, task).tell();
}

} // namespace coppice
