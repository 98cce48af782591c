#pragma once

#include "core/data/row_set.h"
#include "core/model/associations.h"
#include "core/model/body.h"
#include "core/model/rule_set.h"
#include "core/model/tree.h"
#include "core/split/rule_measures.h"
#include "core/split/significance.h"

#include <optional>

namespace coppice {

// A step's `why` is a sentence or two from the learner, with the figures that it went by.

/// Something that the learner worked out or decided, with a table whose first line is its heading.
struct Remarked {
    std::string why;
    std::vector<std::vector<std::string>> table;
    Selection rows;           ///< Those to point out, if any.
    std::optional<Body> body; ///< A model to show with it.
    std::string title;
    std::optional<LabelIndex> singledOut; ///< That model only tells this class from the rest.

    bool operator==(const Remarked &) const = default;
};

/// A learner that takes the rows one at a time has taken the one at this place among its scope's.
struct RowFed {
    std::size_t position;
    bool operator==(const RowFed &) const = default;
};

/// A rule begins to grow on these rows, from these terms.
struct RuleStarted {
    PackedRows rows;
    TestRules rules;
    Terms terms;
    std::string why;

    bool operator==(const RuleStarted &) const = default;
};

struct TermAdded {
    Term term;
    Coverage coverage;
    std::string why; ///< Empty if it was simply the best by the rule's measure.

    bool operator==(const TermAdded &) const = default;
};

/// How a rule does with only its first few terms.
struct PrefixWorth {
    Coverage coverage;
    double worth = 0;

    bool operator==(const PrefixWorth &) const = default;
};

/// The growing rule was weighed with none of its terms, with one, and so on.
struct RuleShortened {
    std::vector<PrefixWorth> prefixes;
    std::size_t kept = 0;
    std::string worthName;
    std::string why;

    bool operator==(const RuleShortened &) const = default;
};

/// The way to this leaf is about to become a rule.
struct PartialTreeBuilt {
    Tree tree;
    NodeIndex leaf;
    PackedRows rows;

    bool operator==(const PartialTreeBuilt &) const = default;
};

/// At the end of the list.
struct RuleAdded {
    Rule rule;
    std::string why;

    bool operator==(const RuleAdded &) const = default;
};

struct RuleRevised {
    RuleIndex position;
    Rule rule;
    std::string why;

    bool operator==(const RuleRevised &) const = default;
};

struct RuleRemoved {
    RuleIndex position;
    std::string why;

    bool operator==(const RuleRemoved &) const = default;
};

/// Rules that are not in the order are dropped.
struct RulesReordered {
    std::vector<RuleIndex> order;
    std::string why;

    bool operator==(const RulesReordered &) const = default;
};

/// The list gets its default rule, and its rules lose the terms that others imply.
struct RulesClosed {
    Rule otherwise;
    RulePolicy policy;
    std::vector<Rule> recounted; ///< The rules without their terms, if their counts change.

    bool operator==(const RulesClosed &) const = default;
};

/// One level of Apriori's search.
struct ItemSetsCounted {
    std::vector<Condition> items;
    ItemSets candidates; ///< The first few hundred. One that was pruned without counting weighs -1.
    std::size_t joined = 0;
    std::size_t pruned = 0;
    ItemSets frequent;
    double leastWeight = 0;

    bool operator==(const ItemSetsCounted &) const = default;
};

struct AssociationsFound {
    Associations found; ///< Without the levels, which the steps before have.
    std::string why;

    bool operator==(const AssociationsFound &) const = default;
};

} // namespace coppice
