#include "core/classroom/narration.h"
#include "core/classroom/term_narration.h"
#include "core/model/coverage.h"
#include "core/model/tree_rules.h"
#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace coppice {
namespace {

using Style = BoardLine::Style;

constexpr std::size_t mostOnBoard = 12;

class RuleNarrator {
public:
    RuleNarrator(const Replay &replay, std::size_t moment, const NarrationOptions &options, const Task &task)
        : m_replay(replay),
          m_moment(moment),
          m_options(options),
          m_task(task),
          m_data(replay.data()),
          m_schema(m_data.schema()),
          m_list(replay.rulesAt(moment))
    {
        findGrowingRule();
    }

    Narration tell()
    {
        if (const Step *step = m_replay.stepAt(m_moment))
            std::visit([this](const auto &kind) { tell(kind); }, *step);
        else if (const Associations *found = m_replay.recording().model->associations())
            listAssociations(*found);
        else
            writeBoard(m_list.otherwiseIndex(), Style::Usual);
        sortByRow(m_told.rows);
        return std::move(m_told);
    }

private:
    /// Goes back to the start of the rule that the step belongs to, and then through its terms.
    void findGrowingRule()
    {
        const auto isGrowth = [this](std::size_t moment) {
            return m_replay.cueAt(moment) == Cue::AddTerm || m_replay.cueAt(moment) == Cue::Shorten;
        };
        std::size_t first =
            m_replay.cueAt(m_moment) == Cue::AddRule && m_moment > 0 ? m_moment - 1 : m_moment;
        while (first > 0 && isGrowth(first))
            --first;
        if (const auto *built = m_replay.stepAs<PartialTreeBuilt>(first))
            m_told.rowsInPlay = built->rows.unpacked();
        m_start = m_replay.stepAs<RuleStarted>(first);
        if (!m_start)
            return;
        m_told.rowsInPlay = m_start->rows.unpacked();
        m_terms = m_start->terms;
        for (std::size_t moment = first; moment < m_moment; ++moment)
            if (const auto *added = m_replay.stepAs<TermAdded>(moment))
                m_terms.push_back(added->term);
    }

    const Selection &rowsInPlay() const
    {
        return m_told.rowsInPlay ? *m_told.rowsInPlay : m_replay.scopeAt(m_moment).rows;
    }

    std::string targetText() const
    {
        if (!m_start->rules.target)
            return "?";
        return (m_start->rules.targetsOthers ? "not " : "") +
               m_schema.classAttribute().label(*m_start->rules.target);
    }

    std::string ruleText(const Rule &rule) const
    {
        const std::string terms = termsText(rule.terms, m_schema, Symbols::Typeset);
        return (rule.depth > 0 ? "except " : "") + (terms.empty() ? "always " : "if " + terms + " then ") +
               predictionText(rule, m_schema);
    }

    /// The rules up to and a little beyond this one, which gets the style.
    void writeBoard(RuleIndex current, Style style)
    {
        const std::size_t count = m_list.rules.size();
        const std::size_t end = std::min(count, std::max<std::size_t>(current + 3, mostOnBoard));
        const std::size_t first = end - std::min(end, mostOnBoard);
        if (first > 0)
            m_told.board.push_back({counted(first, "earlier rule"), Style::Quiet});
        for (std::size_t index = first; index < end; ++index)
            m_told.board.push_back({fmt::format("{}. {}", index + 1, ruleText(m_list.rules[index])),
                                    index == current ? style : Style::Usual, m_list.rules[index].depth});
        if (end < count)
            m_told.board.push_back({counted(count - end, "later rule"), Style::Quiet});
        const bool isClosed = m_replay.cueAt(m_moment) >= Cue::Close;
        if (isClosed)
            m_told.board.push_back(
                {"otherwise " + (m_list.hasDefault() ? predictionText(m_list.otherwise, m_schema)
                                                     : std::string(nameOf(m_list.policy.unmatched))),
                 current == count ? style : Style::Usual});
        if (count < 500)
            m_told.regions = m_list.rules;
        if (isClosed && m_list.hasDefault())
            m_told.regions.push_back(m_list.otherwise);
    }

    void showGrowingRule(bool isOpen)
    {
        writeBoard(m_list.otherwiseIndex(), Style::Usual);
        const std::string terms = termsText(m_terms, m_schema, Symbols::Typeset);
        const std::string asked = terms.empty() ? "?" : terms + " and ?";
        m_told.board.push_back(
            {fmt::format("if {} then {}", isOpen || terms.empty() ? asked : terms, targetText()),
             Style::Current});
        m_told.rows = coveredRows(m_data, rowsInPlay(), m_terms);
        m_told.regions.push_back(
            {.terms = m_terms,
             .conclusion = m_start->rules.targetsOthers ? std::nullopt : m_start->rules.target});
    }

    void tell(const ScopeOpened &scope)
    {
        m_told.title = "The start";
        const std::string rows = rowWeightText(totalWeight(scope.rows));
        if (scope.phase == Phase::Counting)
            m_told.text = fmt::format("An item is an attribute with one value. The search is for sets of "
                                      "items that many of the {} have in common.",
                                      rows);
        else
            m_told.text = fmt::format(
                "{} {}: {}.",
                scope.phase == Phase::Testing ? "The table has" : "There is no rule yet, and there are", rows,
                classesText(fitPredictor(m_data, labelledRows(m_data, scope.rows)), m_schema));
    }

    void tell(const Remarked &step)
    {
        m_told.title =
            step.title.empty() ? std::string(nameOf(m_replay.scopeAt(m_moment).phase)) : step.title;
        m_told.text = step.why;
        m_told.table.lines = step.table;
        m_told.rows = step.rows;
        writeBoard(m_list.otherwiseIndex(), Style::Usual);
        if (step.body)
            showModel(m_told, *step.body, m_schema, m_task);
    }

    void tell(const RuleStarted &step)
    {
        m_told.title = step.rules.target ? "A rule for " + targetText() : "A new rule";
        showGrowingRule(true);
        m_told.text =
            fmt::format("{} {}: {}. {}",
                        step.terms.empty() ? "With no condition yet, it covers all that are in play,"
                                           : "With the conditions that it has, it covers",
                        rowWeightText(totalWeight(m_told.rows)),
                        classesText(fitPredictor(m_data, m_told.rows), m_schema), step.why);
    }

    void tell(const TermAdded &step)
    {
        narrateTerm(m_told, step, *m_start, m_terms, m_data, m_task);
        const bool isAsked = m_options.hidesAnswer && m_told.question;
        if (!isAsked)
            m_terms.push_back(step.term);
        showGrowingRule(isAsked);
    }

    void tell(const RuleShortened &step)
    {
        m_told.title = step.kept == m_terms.size() ? "The rule is kept whole" : "The rule is pruned";
        m_told.text =
            fmt::format("{} It keeps {} of {}.", step.why, step.kept, counted(m_terms.size(), "condition"));
        m_told.table = {{{"up to", "p/t", step.worthName}}, step.kept + 1};
        for (std::size_t length = 0; length < step.prefixes.size(); ++length)
            m_told.table.lines.push_back(
                {length == 0 ? "no condition"
                             : conditionText(m_terms[length - 1].condition, m_schema, Symbols::Typeset),
                 coverageText(step.prefixes[length].coverage), figureText(step.prefixes[length].worth)});
        if (m_terms.size() > 1)
            m_told.question = {"Prune the rule?",
                               step.why + " Does it lose any?",
                               {"keep it whole", "prune it"},
                               step.kept == m_terms.size() ? 0U : 1U};
        const bool isCut = step.kept < m_terms.size() && !(m_options.hidesAnswer && m_told.question);
        const std::string dropped =
            termsText(std::span(m_terms).subspan(step.kept), m_schema, Symbols::Typeset);
        if (isCut)
            m_terms.resize(step.kept);
        showGrowingRule(false);
        if (isCut)
            m_told.board.push_back({"and " + dropped, Style::Struck, 1});
    }

    void tell(const PartialTreeBuilt &step)
    {
        m_told.title = "A partial tree";
        m_told.text = fmt::format("On the {} left, branches are expanded from the purest on, until a subtree "
                                  "withstands pruning; those marked ? never were. "
                                  "The heaviest of its leaves, with {}, becomes the next rule.",
                                  rowWeightText(step.tree[Tree::root].weight),
                                  classesText(step.tree[step.leaf].predictor, m_schema));
        m_told.drawn = step.tree;
        m_told.focus = step.leaf;
        for (const Node &node : step.tree.nodes())
            m_told.looks.push_back(node.leafReason == LeafReason::Unexplored ? NodeLook::Undecided
                                                                             : NodeLook::Usual);
        m_told.rows = coveredRows(m_data, rowsInPlay(), termsTo(step.tree, step.leaf));
    }

    void tell(const RuleAdded &step)
    {
        m_told.title = fmt::format("Rule {}", m_list.rules.size());
        m_told.rows = coveredRows(m_data, rowsInPlay(), step.rule.terms);
        m_told.text = fmt::format("It covers {}: {}. {}", rowWeightText(totalWeight(m_told.rows)),
                                  classesText(fitPredictor(m_data, m_told.rows), m_schema), step.why);
        if (m_told.rowsInPlay) {
            removeCovered(m_data, *m_told.rowsInPlay, step.rule.terms);
            m_told.text =
                std::string(trimmed(m_told.text)) +
                (m_told.rows.size() == 1 ? " That row is struck out." : " Those rows are struck out.");
        }
        writeBoard(m_list.otherwiseIndex() - 1, Style::Current);
    }

    void tell(const RuleRevised &step)
    {
        m_told.title = fmt::format("Rule {} again", step.position + 1);
        m_told.text = step.why;
        m_told.rows = coveredRows(m_data, rowsInPlay(), step.rule.terms);
        writeBoard(step.position, Style::Current);
    }

    void tell(const RuleRemoved &step)
    {
        m_told.title = fmt::format("Rule {} is removed", step.position + 1);
        m_told.text = step.why;
        std::vector<Rule> after = std::exchange(m_list, m_replay.rulesAt(m_moment - 1)).rules;
        m_told.rows = coveredRows(m_data, rowsInPlay(), m_list.rules[step.position].terms);
        writeBoard(step.position, Style::Struck);
        if (!m_told.regions.empty())
            m_told.regions = std::move(after);
    }

    void tell(const RulesReordered &step)
    {
        m_told.title = "The rules are put in order";
        m_told.text = step.why;
        writeBoard(0, Style::Usual);
    }

    void tell(const RulesClosed &)
    {
        m_told.title = "When no rule fires";
        m_told.rows = rowsInPlay();
        RowSet left(m_data.rowCount(), m_told.rows);
        for (const Rule &rule : m_list.rules)
            if (rule.depth == 0)
                left -= coveredSet(m_data, left, rule.terms);
        std::erase_if(m_told.rows, [&](const WeightedRow &row) { return !left.contains(row.row); });
        m_told.text = fmt::format(
            "The rules leave {} of the training rows uncovered. A row that no rule covers gets {}.",
            m_told.rows.empty() ? "none" : weightText(totalWeight(m_told.rows)),
            m_list.hasDefault() ? "the default, " + predictionText(m_list.otherwise, m_schema)
                                : std::string(nameOf(m_list.policy.unmatched)));
        writeBoard(m_list.otherwiseIndex(), Style::Current);
    }

    void tell(const ItemSetsCounted &step)
    {
        constexpr std::size_t mostListed = 60;
        const Associations named{step.items};
        const std::size_t length = step.candidates.length;
        m_told.title = "Sets of " + counted(length, "item");
        const std::string origin =
            m_replay.stepAs<ItemSetsCounted>(m_moment - 1)
                ? fmt::format("Joining frequent sets that differ only in their last item gives {}. {} pruned "
                              "without counting, for holding a set that is not frequent.",
                              counted(step.joined, "candidate"),
                              step.pruned == 1 ? "One is" : std::to_string(step.pruned) + " are")
                : fmt::format("{} are counted in one pass over the rows.", counted(step.joined, "candidate"));
        m_told.text =
            fmt::format("{} {} in {} or more.", origin,
                        step.frequent.size() == 1 ? "One is" : std::to_string(step.frequent.size()) + " are",
                        rowWeightText(step.leastWeight));
        m_told.table.lines = {{"candidate", "rows", ""}};
        for (std::size_t set = 0; set < std::min(step.candidates.size(), mostListed); ++set) {
            const double weight = step.candidates.weights[set];
            m_told.table.lines.push_back({itemsText(step.candidates[set], named, m_schema),
                                          weight < 0 ? "pruned" : weightText(weight),
                                          weight >= step.leastWeight ? "✓" : ""});
        }
        if (step.joined > mostListed)
            m_told.table.lines.push_back({fmt::format("and {} more", step.joined - mostListed), "", ""});
        for (std::size_t set = 0; set < std::min(step.frequent.size(), mostListed); ++set)
            m_told.board.push_back({fmt::format("{} ({})", itemsText(step.frequent[set], named, m_schema),
                                                weightText(step.frequent.weights[set]))});
        if (step.frequent.size() > mostListed)
            m_told.board.push_back({counted(step.frequent.size() - mostListed, "more set"), Style::Quiet});
    }

    void tell(const AssociationsFound &step)
    {
        m_told.title = "From item sets to rules";
        m_told.text = step.why;
        listAssociations(step.found);
        if (step.found.rules.empty())
            return;
        const auto &[premise, consequent, rows] = step.found.rules.front();
        m_told.rows = coveredRows(m_data, rowsInPlay(), step.found.termsOf(premise));
        m_told.working = {
            {"rule 1",
             itemsText(premise, step.found, m_schema) + " → " + itemsText(consequent, step.found, m_schema)},
            {"support",
             fmt::format("{} = {}", coverageText({rows.both, rows.total}), figureText(rows.support()))},
            {"confidence",
             fmt::format("{} = {}", coverageText({rows.both, rows.premise}), figureText(rows.confidence()))},
            {"lift", fmt::format("{} / ({}) = {}", figureText(rows.confidence()),
                                 coverageText({rows.consequent, rows.total}), figureText(rows.lift()))}};
    }

    void listAssociations(const Associations &found)
    {
        for (const auto &[premise, consequent, rows] :
             std::span(found.rules).first(std::min<std::size_t>(found.rules.size(), 100)))
            m_told.board.push_back(
                {fmt::format("{}. if {} then {} ({})", m_told.board.size() + 1,
                             termsText(found.termsOf(premise), m_schema, Symbols::Typeset),
                             termsText(found.termsOf(consequent), m_schema, Symbols::Typeset),
                             coverageText({rows.both, rows.premise}))});
    }

    void tell(const auto &) {}

    const Replay &m_replay;
    std::size_t m_moment;
    const NarrationOptions &m_options;
    const Task &m_task;
    const Dataset &m_data;
    const Schema &m_schema;
    RuleList m_list;
    const RuleStarted *m_start = nullptr;
    Terms m_terms; ///< Of the growing rule, before this step.
    Narration m_told;
};

} // namespace

Narration narrateRules(const Replay &replay, std::size_t moment, const NarrationOptions &options,
                       const Task &task)
{
    Narration told = RuleNarrator(replay, moment, options, task).tell();
    told.text = trimmed(told.text);
    return told;
}

} // namespace coppice
