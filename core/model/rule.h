#pragma once

#include "core/model/condition.h"
#include "core/model/formula.h"
#include "core/model/predictor.h"

#include <limits>
#include <optional>

namespace coppice {

/// A rule's position in its set, which changes when the set does, and its identity, which does not.
using RuleIndex = std::uint32_t;
enum class RuleId : std::uint32_t {};
inline constexpr RuleIndex noRule = std::numeric_limits<RuleIndex>::max();

/// One of a rule's conditions.
struct Term {
    Condition condition;
    double unknownShare = 0; ///< The part of a row that passes when the condition is unknown.

    double shareOf(double cell) const { return shareIf(condition.holdsFor(cell)); }
    double shareOf(const Dataset &data, RowIndex row) const { return shareIf(condition.holdsFor(data, row)); }
    double shareIf(Truth truth) const
    {
        return truth == Truth::Unknown ? unknownShare : static_cast<double>(truth == Truth::True);
    }
    bool operator==(const Term &) const = default;
};
using Terms = std::vector<Term>;

/// Drops each term that another makes needless. The same rows pass, in the same shares.
void dropImpliedTerms(Terms &terms);

struct Rule {
    RuleId id{};
    Terms terms;
    std::uint32_t depth = 0; ///< Above 0, it is an exception to the last rule before it that is less deep.
    /// The class that it predicts whatever its counts say. Without one, they decide.
    std::optional<LabelIndex> conclusion;
    double weight = 0; ///< Of its training rows.
    Predictor predictor = NoAnswer();
    bool enabled = true;
    Shared<LeafModel> formula; ///< Answers in the predictor's place, unless there is a conclusion.

    /// Takes the weight and the predictor from these rows.
    void fit(const Dataset &data, RowSpan rows);

    /// The part of a row that meets all the terms.
    double shareOf(const Dataset &data, RowIndex row) const;

    /// A class's index, a number, or missing for no answer.
    double prediction() const { return conclusion ? *conclusion : predictionOf(predictor); }

    /// The weight of its training rows that have another class than it predicts.
    double errors() const;

    bool operator==(const Rule &) const = default;
};

/// Ascending.
std::vector<ColumnIndex> columnsTestedBy(std::span<const Rule> rules);

/// For each rule, the one that it is an exception to, or noRule. Throws if the depths make no sense.
std::vector<RuleIndex> parentsOf(std::span<const Rule> rules);

/// The position after the rule and all its exceptions.
RuleIndex endOfExceptions(std::span<const Rule> rules, RuleIndex rule);

} // namespace coppice
