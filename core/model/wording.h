#pragma once

#include "core/model/condition.h"
#include "core/model/model.h"

#include <string>

namespace coppice {

/// `<=` and `!=` for text that is typed and parsed, or `≤` and `≠` for the eye.
enum class Symbols : std::uint8_t { Ascii, Typeset };

/// With as few digits as keep the neighbouring values on their own sides, but at least six.
std::string thresholdText(const Threshold &threshold, TiesGo ties, const Attribute &attribute);

/// The condition without its column, for a branch: "sunny", "≤ 75", "missing".
std::string branchText(const Condition &condition, const Schema &schema);

/// The name of what a condition tests: a column, "width and height", or a sum.
std::string subjectText(const Condition &condition, const Schema &schema, Symbols symbols = Symbols::Typeset);

/// "outlook = sunny", "humidity ≤ 75", "age is missing".
std::string conditionText(const Condition &condition, const Schema &schema, Symbols symbols);

/// The class, the number or the formula that a node predicts by; "?" if it gives no answer.
std::string predictionText(const Tree &tree, NodeIndex node, const Schema &schema);

/// The conditions that a row meets on its way down, as far as a leaf or a test that divides it.
std::string pathText(const Tree &tree, const Dataset &data, RowIndex row);

/// A class or a number; "?" for no answer.
std::string predictionText(double prediction, const Schema &schema);

/// "yes (5)", or with errors "yes (5/1)".
std::string answerText(double prediction, double weight, double errors, const Schema &schema);

/// Whether the rules are a decision table's, and still fit into one.
bool showsAsTable(const RuleSet &set);

/// What the rule asks of each of these columns: "sunny", "> 75", "any".
std::vector<std::string> tableCellsOf(const Rule &rule, std::span<const ColumnIndex> columns,
                                      const Schema &schema);

/// "outlook = sunny and humidity > 75"; empty if there is no term.
std::string termsText(std::span<const Term> terms, const Schema &schema, Symbols symbols);

/// The rules that answer for a row, by their numbers from 1.
std::string pathText(const RuleSet &set, const Dataset &data, RowIndex row);

/// "bread = t, milk = t"
std::string itemsText(std::span<const ItemIndex> items, const Associations &found, const Schema &schema);

/// To follow "When several rules fire," and "When none fires,".
std::string_view nameOf(Conflict conflict);
std::string_view nameOf(Unmatched unmatched);

/// "5 leaves", "1 rule", "10 members, 50 leaves"
std::string sizeText(const Body &body);
inline std::string sizeText(const Model &model)
{
    return sizeText(model.body());
}

/// "96.0 %", or "?" for a missing share.
std::string percentText(double share, int decimals = 1);

/// A share of errors, or for a numeric class a root mean squared error.
std::string errorText(double error, const Schema &schema);

/// What a rule predicts, which may be a formula.
std::string predictionText(const Rule &rule, const Schema &schema);

/// The learner's line or its shorter form, with whatever the user had to do with the model.
std::string titleOf(const Model &model, const std::string &learner);

/// A weight of rows, with two decimals if it is not whole.
std::string weightText(double weight);

} // namespace coppice
