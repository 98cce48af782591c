#pragma once

#include "core/model/rule_sieve.h"

#include <memory>
#include <mutex>
#include <optional>

namespace coppice {

/// What happens when several rules fire. With First, the rules are a decision list. The widest rule is the
/// one with the most training rows of its own class.
enum class Conflict : std::uint8_t { First, Widest, MostAccurate, Vote, Average, NoAnswer };

/// What happens when none does.
enum class Unmatched : std::uint8_t { Default, NoAnswer, Nearest };

/// How a column counts in the distance from a row to a rule. A failed test is `weight` away; with a `range`,
/// a number is that times the share of the range by which it fails.
struct ColumnScale {
    double weight = 1;
    double range = 0;

    double distanceOf(double gap) const
    {
        return weight * (range > 0 ? gap / range : static_cast<double>(gap != 0));
    }
    bool operator==(const ColumnScale &) const = default;
};

struct RulePolicy {
    Conflict conflict = Conflict::First;
    Unmatched unmatched = Unmatched::Default;
    Estimate estimate = Estimate::Frequencies;
    bool isTable = false;            ///< The rules are the lines of a decision table.
    std::vector<ColumnScale> scales; ///< For each column, or empty for the plain scale.

    bool operator==(const RulePolicy &) const = default;
};

struct Firing {
    RuleIndex rule;
    double share;

    bool operator==(const Firing &) const = default;
};

/// All that a RuleSet consists of. Exceptions follow their rule, so nothing needs to recurse.
struct RuleList {
    std::vector<Rule> rules;
    Rule otherwise; ///< The default rule, which has no terms.
    RulePolicy policy;

    /// The default rule counts as the one after the last.
    RuleIndex otherwiseIndex() const { return static_cast<RuleIndex>(rules.size()); }
    const Rule &operator[](RuleIndex rule) const { return rule < rules.size() ? rules[rule] : otherwise; }
    Rule &operator[](RuleIndex rule) { return rule < rules.size() ? rules[rule] : otherwise; }

    /// Whether the set answers with its default rule, and so has one to show.
    bool hasDefault() const { return policy.unmatched == Unmatched::Default; }

    bool operator==(const RuleList &) const = default;
};

/// Under a policy by which one rule wins a conflict, the first with the highest of these does.
std::array<double, 3> meritOf(const RuleList &list, const Firing &firing);

/// How a rule set deals with one row. Its memory can be used again for the next.
struct Ruling {
    /// The rules that the row meets, ascending. An exception is met only if its rule is, and only wholly.
    std::vector<Firing> fired;
    /// Each fired rule that is no exception, or in its place the exception that takes the row from it.
    std::vector<Firing> claiming;
    /// The rules whose answers are added up, and their parts. Empty for no answer.
    std::vector<Firing> deciding;

    /// Adds a rule whose own terms the row meets, unless it is an exception that the row does not get to.
    void offer(Firing firing, RuleIndex parent);

    /// Works out the other two from `fired`.
    void settle(const RuleList &list, const Dataset &data, RowIndex row);

    /// Fills in a probability for each class, all zero if there is no answer; or the one number.
    void answer(const RuleList &list, const Dataset &data, RowIndex row, std::span<double> answer) const;
};

/// Every set of rules, whoever made it. Immutable and cheap to copy.
class RuleSet {
public:
    explicit RuleSet(RuleList parts);

    const RuleList &parts() const { return m_shared->parts; }
    const std::vector<Rule> &rules() const { return parts().rules; }
    const RulePolicy &policy() const { return parts().policy; }
    RuleIndex parentOf(RuleIndex rule) const
    {
        return rule < rules().size() ? m_shared->parents[rule] : noRule;
    }

    /// With the default rule, which a table does not count.
    std::size_t size() const
    {
        return rules().size() + (parts().hasDefault() && (!policy().isTable || rules().empty()) ? 1 : 0);
    }

    /// Finds all the rules that fire, even those that cannot change the answer.
    void judge(const Dataset &data, RowIndex row, Ruling &ruling) const;
    void predict(const Dataset &data, RowIndex row, std::span<double> answer) const;

    bool operator==(const RuleSet &other) const { return parts() == other.parts(); }

private:
    struct State {
        RuleList parts;
        std::vector<RuleIndex> parents;
        std::once_flag sifted;
        std::optional<RuleSieve> sieve;
    };

    void judge(const Dataset &data, RowIndex row, Ruling &ruling, bool stopsAtFirst) const;

    std::shared_ptr<State> m_shared = std::make_shared<State>();
};

} // namespace coppice
