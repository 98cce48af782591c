#pragma once

#include "core/model/formula.h"
#include "core/model/wording.h"

namespace coppice {

/// "age", "(colour in {red, blue})"
std::string featureText(const Feature &feature, const Schema &schema, Symbols symbols);

/// "0.5 × age − 2 × income + 3". Typeset, its figures have three digits.
std::string sumText(const LinearSum &sum, const Schema &schema, Symbols symbols);

/// "a linear model", "a logistic model", "naive Bayes"
std::string_view nameOf(const LeafModel &formula);

/// A formula in a few words for a leaf or a rule: the sum itself, or else its kind.
std::string formulaText(const LeafModel &formula, const Schema &schema, Symbols symbols);

/// The same with its rows: "by naive Bayes (14)".
inline std::string formulaAnswerText(const LeafModel &formula, double weight, const Schema &schema)
{
    return formulaText(formula, schema, Symbols::Ascii) + " (" + weightText(weight) + ")";
}

/// "sunny", "≤ 75", "> 75 and ≤ 80"
std::string valueText(const ValueCounts &counts, ColumnIndex column, std::size_t value, const Schema &schema);

/// "+0.462"
std::string signedText(double value);

} // namespace coppice
