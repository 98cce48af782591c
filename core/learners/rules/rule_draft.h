#pragma once

#include "core/learners/learner.h"

#include <fmt/format.h>

#include <optional>

namespace coppice {

/// A rule on its way into a list, with the steps that made it if anybody is watching.
struct Proposal {
    Rule rule;
    std::vector<Step> steps;
    std::string why;
    double worth = 0; ///< Beside its rivals.
};

/// The list that a rule learner is building. Every change to it is a step, and is reported as one.
class RuleDraft {
public:
    /// Opens the steps' scope, and ranks the columns.
    explicit RuleDraft(const Training &training);

    const Dataset &data() const { return m_training.data; }

    /// The training rows that have a class, in the order dealt.
    const Selection &rows() const { return m_rows; }
    const std::vector<Rule> &rules() const { return m_list.rules; }
    bool isWatched() const { return static_cast<bool>(m_training.observer); }

    /// Text for a step, which is only put together if anybody will read it.
    template <class... Arguments>
    std::string say(fmt::format_string<Arguments...> format, Arguments &&...arguments) const
    {
        return isWatched() ? fmt::format(format, std::forward<Arguments>(arguments)...) : std::string();
    }
    const std::string &className(LabelIndex label) const
    {
        return data().schema().classAttribute().label(label);
    }

    void take(Step step);
    void take(std::vector<Step> steps);
    void add(Proposal proposal);

    /// Ends with the rules' counts as they stand.
    RuleSet close(Rule otherwise, const RulePolicy &policy);

    /// Whether a rule whose rows mostly have another class still predicts its own.
    enum class Conclusions : std::uint8_t { Stand, YieldToCounts };

    /// Ends with each rule counted afresh on all the training rows.
    RuleSet closeAndCount(const RulePolicy &policy, std::optional<LabelIndex> defaultClass = {},
                          Conclusions conclusions = Conclusions::Stand);

private:
    RuleSet finish(RulesClosed closed);

    const Training &m_training;
    Selection m_rows;
    RuleList m_list;
};

/// The rule "if these terms, then this class", before its rows are counted.
inline Rule ruleFor(Terms terms, std::optional<LabelIndex> label)
{
    return {.terms = std::move(terms), .conclusion = label};
}

} // namespace coppice
