#pragma once

#include "core/model/alternating_tree.h"
#include "core/model/associations.h"
#include "core/model/bayes.h"
#include "core/model/neighbours.h"
#include "core/model/rule_set.h"
#include "core/model/tree.h"

#include <optional>
#include <set>

namespace coppice {

struct Member;

enum class Combining : std::uint8_t {
    Average,
    WeightedVote, ///< Each member adds its weight to its class, and the probabilities are the softmax.
    OnePerClass,  ///< Each member tells one class, its second, from the rest.
    LeastCost,    ///< The one member's probabilities, with the class that they make cheapest.
    Threshold,    ///< The same, with one class if its probability reaches a threshold, and else the likeliest
                  ///< other.
};

/// Several models that answer together.
struct Ensemble {
    Combining combining = Combining::Average;
    std::vector<Member> members;
    std::vector<double> costs; ///< Actual × predicted.
    std::optional<double>
        outOfBagError; ///< The share of errors, or for a numeric class the root mean squared error.

    std::string tunedLearner; ///< If the one member's options were chosen by trial: its line,
    std::vector<std::pair<std::string, double>> trials; ///< and each value that was tried, with its error.
    LabelIndex singledOut = 0;
    double threshold = 0.5;

    /// Whether its prediction may be another than its likeliest class.
    bool decides() const { return combining == Combining::LeastCost || combining == Combining::Threshold; }
    LabelIndex decide(std::span<const double> probabilities) const;

    bool operator==(const Ensemble &) const;
};

/// Every kind of model. Views, files and exports visit this, so each is handled once.
using Body = std::variant<Tree, RuleSet, Associations, Bayes, Neighbours, AlternatingTree, Ensemble>;

struct Member {
    Body body;
    double weight = 1;
    bool operator==(const Member &) const = default;
};

/// What a model says of some rows.
struct Answers {
    std::size_t width = 1;
    std::vector<double> values; ///< Row by row: a probability for each class, or the one number.
    /// A class's index, a number, or missing for a row that is unclassified.
    std::vector<double> predictions;

    std::span<const double> operator[](std::size_t position) const
    {
        return {values.data() + position * width, width};
    }
};

/// Works on all cores if there are many rows.
Answers answersOf(const Body &body, const Dataset &data, RowSpan rows, const Task &task = {});

/// The same without the probabilities, which take much room when there are many classes.
std::vector<double> predictionsOf(const Body &body, const Dataset &data, RowSpan rows, const Task &task = {});

/// The leaves, empty ones too; the rules, with the default rule; the prediction nodes; or the kept rows. An
/// ensemble adds up its members'.
std::size_t sizeOf(const Body &body);

void addUsedColumns(const Body &body, std::set<ColumnIndex> &used);

/// The schema, and the table, in which one class is the second and all the others together are the first.
Schema againstTheRest(Schema schema, LabelIndex label);
Dataset againstTheRest(const Dataset &data, LabelIndex label);

double expectedCost(std::span<const double> probabilities, std::span<const double> costs,
                    LabelIndex predicted);

/// The model itself, or the one inside a wrapper that changes none of its answers.
const Body &unwrapped(const Body &body);

} // namespace coppice
