#include "core/edits/generalising.h"

#include "core/edits/rule_trial.h"
#include "core/support/errors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>

namespace coppice {
namespace {

std::size_t hashOf(const Condition &condition)
{
    std::size_t hash = 2 * condition.column + (condition.negated ? 1 : 0);
    const auto mix = [&](double value) { hash = (hash * 0x9E3779B97F4A7C15) ^ std::hash<double>()(value); };
    if (const auto *set = std::get_if<AmongLabels>(&condition.test))
        std::ranges::for_each(set->labels, mix);
    if (const auto *range = std::get_if<InRange>(&condition.test))
        for (const std::optional<Bound> &bound : {range->lower, range->upper})
            mix(bound ? bound->threshold.value : HUGE_VAL);
    return hash;
}

/// The one condition that two on a column come to, if there is such a thing.
std::optional<Condition> unionOf(const Condition &one, const Condition &other)
{
    if (one.negated || other.negated || one.test.index() != other.test.index())
        return std::nullopt;
    if (const auto *set = std::get_if<AmongLabels>(&one.test)) {
        AmongLabels both;
        std::ranges::set_union(set->labels, std::get<AmongLabels>(other.test).labels,
                               std::back_inserter(both.labels));
        return Condition{one.column, std::move(both)};
    }
    if (!std::holds_alternative<InRange>(one.test))
        return std::nullopt;
    for (const auto &[first, second] : {std::pair(&one, &other), {&other, &one}}) {
        const auto &[lowest, top] = std::get<InRange>(first->test);
        const auto &[bottom, highest] = std::get<InRange>(second->test);
        if (top && bottom && top->threshold.value == bottom->threshold.value &&
            (top->inclusive || bottom->inclusive))
            return Condition{one.column, InRange{lowest, highest}};
    }
    return std::nullopt;
}

class Generaliser {
public:
    Generaliser(RuleTrial &trial, const Schema &schema, const Generalising &options, Generalised &counts)
        : m_trial(trial), m_schema(schema), m_options(options), m_counts(counts)
    {
    }

    /// Says whether anything changed.
    bool joinSiblings(bool climbs)
    {
        const std::size_t before = m_counts.climbed + m_counts.merged;
        for (const ColumnIndex column : columnsTestedBy(rules())) {
            for (const auto &[key, siblings] : siblingsOn(column)) {
                if (climbs)
                    climb(siblings, column);
                else
                    merge(siblings, column);
            }
        }
        return m_counts.climbed + m_counts.merged > before;
    }

    void dropConditions(const Task &task)
    {
        for (RuleIndex rule = 0; rule < rules().size(); ++rule) {
            task.report(static_cast<double>(rule) / static_cast<double>(rules().size()));
            for (std::size_t term = rules()[rule].terms.size();
                 term-- > 0 && m_trial.isLive(rule) && rules()[rule].terms.size() > 1;) {
                Terms fewer = rules()[rule].terms;
                fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(term));
                m_counts.droppedConditions += m_trial.tryWidening(rule, std::move(fewer)) ? 1 : 0;
            }
        }
    }

    void removeSubsumed()
    {
        for (auto rule = static_cast<RuleIndex>(rules().size()); rule-- > 0;) {
            if (!m_trial.isLive(rule) || m_trial.hasExceptions(rule))
                continue;
            const auto absorbsIt = [&](RuleIndex wider) {
                return subsumes(wider, rule) && m_trial.tryWidening(wider, rules()[wider].terms, {&rule, 1});
            };
            m_counts.subsumed += std::ranges::any_of(m_trial.companionsOf(rule), absorbsIt) ? 1 : 0;
        }
    }

private:
    const std::vector<Rule> &rules() const { return m_trial.list().rules; }

    bool subsumes(RuleIndex wider, RuleIndex rule) const
    {
        const bool comesFirst = wider < rule && m_trial.list().policy.conflict == Conflict::First;
        if (!m_trial.isLive(wider) || m_trial.parentOf(wider) != m_trial.parentOf(rule) ||
            (!comesFirst && rules()[wider].conclusion != rules()[rule].conclusion))
            return false;
        return std::ranges::all_of(rules()[wider].terms, [&](const Term &loose) {
            return std::ranges::any_of(rules()[rule].terms, [&](const Term &tight) {
                return tight.condition.implies(loose.condition);
            });
        });
    }

    const Term &termOn(RuleIndex rule, ColumnIndex column) const
    {
        return *std::ranges::find(rules()[rule].terms, column,
                                  [](const Term &term) { return term.condition.column; });
    }

    std::vector<Condition> conditionsBesides(RuleIndex rule, ColumnIndex column) const
    {
        std::vector<Condition> others;
        for (const Term &term : rules()[rule].terms)
            if (term.condition.column != column)
                others.push_back(term.condition);
        return others;
    }

    /// Rules of one class that differ only in their one term on this column.
    std::map<std::tuple<RuleIndex, std::optional<LabelIndex>, std::size_t>, std::vector<RuleIndex>>
    siblingsOn(ColumnIndex column) const
    {
        decltype(siblingsOn(column)) groups;
        for (RuleIndex rule = 0; rule < rules().size(); ++rule) {
            const std::vector<Condition> others = conditionsBesides(rule, column);
            if (!m_trial.isLive(rule) || m_trial.hasExceptions(rule) ||
                others.size() + 1 != rules()[rule].terms.size() ||
                termOn(rule, column).condition.spansColumns())
                continue;
            const std::size_t hash =
                std::transform_reduce(others.begin(), others.end(), std::size_t{0}, std::plus(), hashOf);
            std::vector<RuleIndex> &siblings =
                groups[{m_trial.parentOf(rule), rules()[rule].conclusion, hash}];
            if (siblings.empty() ||
                std::ranges::is_permutation(others, conditionsBesides(siblings.front(), column)))
                siblings.push_back(rule);
        }
        return groups;
    }

    /// The first of the rules takes the condition and absorbs the others. One that every value passes is
    /// dropped, if missing values can bear that too.
    bool tryJoining(std::span<const RuleIndex> joined, const Condition &condition)
    {
        double unknownShare = 0;
        for (const RuleIndex rule : joined)
            unknownShare += termOn(rule, condition.column).unknownShare;
        Terms terms = rules()[joined.front()].terms;
        const auto own = terms.begin() +
                         (&termOn(joined.front(), condition.column) - rules()[joined.front()].terms.data());
        *own = {condition, std::min(unknownShare, 1.0)};
        if (!m_trial.tryWidening(joined.front(), terms, joined.subspan(1)))
            return false;
        const auto *set = std::get_if<AmongLabels>(&condition.test);
        if (set ? set->labels.size() == m_schema[condition.column].labels.size()
                : std::get<InRange>(condition.test) == InRange()) {
            terms.erase(own);
            m_trial.tryWidening(joined.front(), std::move(terms));
        }
        return true;
    }

    /// Whether a rule still stands as it did when its siblings were found.
    bool hasTermOn(RuleIndex rule, ColumnIndex column) const
    {
        return m_trial.isLive(rule) && conditionsBesides(rule, column).size() < rules()[rule].terms.size();
    }

    void merge(std::span<const RuleIndex> siblings, ColumnIndex column)
    {
        for (std::size_t first = 0; first < siblings.size(); ++first) {
            for (std::size_t second = first + 1;
                 second < siblings.size() && hasTermOn(siblings[first], column); ++second) {
                const std::array pair{siblings[first], siblings[second]};
                const auto both = hasTermOn(pair[1], column) ? unionOf(termOn(pair[0], column).condition,
                                                                       termOn(pair[1], column).condition)
                                                             : std::nullopt;
                m_counts.merged += both && tryJoining(pair, *both) ? 1 : 0;
            }
        }
    }

    void climb(std::span<const RuleIndex> siblings, ColumnIndex column)
    {
        if (siblings.size() < 2)
            return;
        // Backwards, a group comes before those that hold it.
        const auto groups = m_schema[column].groups();
        for (const auto &[path, members] : std::views::reverse(groups)) {
            const Condition group{column, AmongLabels{members}};
            std::vector<RuleIndex> within;
            std::set<LabelIndex> named;
            for (const RuleIndex rule : siblings) {
                if (!hasTermOn(rule, column) || !termOn(rule, column).condition.implies(group))
                    continue;
                within.push_back(rule);
                const std::vector<LabelIndex> &labels =
                    std::get<AmongLabels>(termOn(rule, column).condition.test).labels;
                named.insert(labels.begin(), labels.end());
            }
            if (within.size() > 1 && (!m_options.needsWholeGroup || named.size() == members.size()))
                m_counts.climbed += tryJoining(within, group) ? 1 : 0;
        }
    }

    RuleTrial &m_trial;
    const Schema &m_schema;
    const Generalising &m_options;
    Generalised &m_counts;
};

} // namespace

Generalised generalise(RuleList list, const Dataset &data, RowSpan rows, const Generalising &options,
                       const Task &task)
{
    if (!data.schema().hasNominalClass())
        throw Error("Rules are generalised by their training errors, which needs a nominal class.");
    RuleTrial trial(std::move(list), data, rows, options.tolerance, task);
    Generalised result;
    Generaliser generaliser(trial, data.schema(), options, result);
    const auto joinAll = [&] {
        while ((options.climbsHierarchies && generaliser.joinSiblings(true)) ||
               (options.mergesValues && generaliser.joinSiblings(false))) {
        }
    };
    joinAll();
    if (options.dropsConditions) {
        generaliser.dropConditions(task.part(0.2, 0.8));
        joinAll();
    }
    generaliser.removeSubsumed();
    result.list = std::move(trial).finish();
    return result;
}

} // namespace coppice
