#include "core/export/model_tables.h"

#include "core/data/dates.h"
#include "core/export/scores_text.h"
#include "core/learners/phrases.h"
#include "core/model/formula_wording.h"
#include "core/model/importance.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <numeric>

namespace coppice {
namespace {

TextRow headingOfClasses(std::string first, const Schema &schema)
{
    TextRow heading = textsOf(schema.classAttribute().labels);
    heading.insert(heading.begin(), std::move(first));
    return heading;
}

std::vector<TextRow> coefficientTable(std::span<const LinearSum> sums, TextRow heading, const Schema &schema)
{
    const auto textOf = [](double figure) { return exactText(roundToDigits(figure, 4)); };
    std::map<Feature, TextRow> lines;
    TextRow constants{"constant"};
    for (const LinearSum &sum : sums) {
        for (const auto &[feature, coefficient] : sum.addends) {
            TextRow &line = lines[feature];
            line.resize(heading.size());
            line.front() = featureText(feature, schema, Symbols::Typeset);
            line[constants.size()] = textOf(coefficient);
        }
        constants.push_back(textOf(sum.constant));
    }
    std::vector<TextRow> table{std::move(heading)};
    for (auto &[feature, line] : lines)
        table.push_back(std::move(line));
    table.push_back(std::move(constants));
    return table;
}

std::vector<TextRow> bayesTable(const Bayes &bayes, const Schema &schema)
{
    std::vector<TextRow> table{headingOfClasses({}, schema), {"prior"}};
    for (LabelIndex label = 0; label < schema.classCount(); ++label)
        table.back().push_back(fractionText(bayes.priorOf(label)));
    for (const Evidence &evidence : bayes.evidence) {
        const std::vector<TextRow> own = evidenceTable(bayes, evidence, schema);
        table.emplace_back(own.front().size()).front() = own.front().front();
        for (const TextRow &line : std::span(own).subspan(1))
            table.emplace_back(line).front().insert(0, "  ");
    }
    return table;
}

} // namespace

std::string fractionText(const Fraction &fraction)
{
    return weightText(fraction.above) + "/" + weightText(fraction.below);
}

std::vector<TextRow> evidenceTable(const Bayes &bayes, const Evidence &evidence, const Schema &schema)
{
    const Attribute &attribute = schema[evidence.column];
    std::vector<TextRow> table{headingOfClasses(attribute.name, schema)};
    if (const auto *counts = std::get_if<ValueCounts>(&evidence.values)) {
        for (std::size_t value = 0; value < counts->valueCount(); ++value) {
            TextRow &line = table.emplace_back(TextRow{valueText(*counts, evidence.column, value, schema)});
            for (LabelIndex label = 0; label < schema.classCount(); ++label)
                line.push_back(fractionText(bayes.shareOf(*counts, value, label)));
        }
        return table;
    }
    const auto &curves = std::get<ValueCurves>(evidence.values);
    const bool isDate = attribute.type == ColumnType::Date;
    table.insert(table.end(), {{"mean"},
                               {std::string(curves.areKernels ? "kernel width" : "deviation") +
                                (isDate ? ", days" : "")}});
    for (const ValueCurves::Curve &curve : curves.ofClass) {
        const double mean = curves.step * std::inner_product(curve.centres.begin(), curve.centres.end(),
                                                             curve.shares.begin(), 0.0);
        table[1].push_back(isDate ? attribute.textOf(std::round(mean / 1000) * 1000)
                                  : exactText(roundToDigits(mean, 4)));
        table[2].push_back(
            exactText(roundToDigits(curves.step * curve.deviation / (isDate ? millisecondsPerDay : 1), 4)));
    }
    return table;
}

std::vector<TextRow> formulaTable(const LeafModel &formula, const Schema &schema)
{
    return std::visit(Overloaded{[&](const LinearSum &sum) {
                                     return coefficientTable({&sum, 1}, {"term", "coefficient"}, schema);
                                 },
                                 [&](const Logistic &logistic) {
                                     return coefficientTable(logistic.scores,
                                                             headingOfClasses("score for", schema), schema);
                                 },
                                 [&](const Bayes &bayes) { return bayesTable(bayes, schema); }},
                      formula);
}

std::vector<TextRow> importanceTable(const Body &body, const Schema &schema)
{
    const std::vector<double> shares = importanceOf(body, schema);
    std::multimap<double, ColumnIndex, std::greater<>> ranked;
    for (ColumnIndex column = 0; column < shares.size(); ++column)
        if (shares[column] > 0)
            ranked.emplace(shares[column], column);
    std::vector<TextRow> table;
    if (!ranked.empty())
        table.push_back({"attribute", "importance"});
    for (const auto &[share, column] : ranked)
        table.push_back({schema[column].name, percentText(share)});
    return table;
}

std::vector<TextRow> leafTable(const Tree &tree, const Schema &schema, const Task &task)
{
    constexpr std::size_t mostTerms = 12;
    std::vector<TextRow> table{
        {"where", "predicts", "rows", schema.hasNominalClass() ? "purity" : "deviation", "depth"}};
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        const Node &leaf = tree[node];
        if (!leaf.isLeaf())
            continue;
        task.checkpoint();
        Terms terms;
        for (NodeIndex step = node; step != Tree::root && terms.size() < mostTerms; step = tree[step].parent)
            terms.insert(terms.begin(), {tree.conditionOf(step)});
        dropImpliedTerms(terms);
        const auto *constant = std::get_if<Constant>(&leaf.predictor);
        const std::string fit =
            constant ? readableText(constant->deviation) : percentText(1 - leaf.errors() / leaf.weight);
        table.push_back({(tree.depthOf(node) > mostTerms ? "… and " : "") +
                             (terms.empty() ? "always" : termsText(terms, schema, Symbols::Typeset)),
                         predictionText(tree, node, schema), weightText(leaf.weight),
                         leaf.weight > 0 ? fit : "", std::to_string(tree.depthOf(node))});
    }
    return table;
}

std::string describe(const Ensemble &ensemble, const Schema &schema)
{
    constexpr std::array ways{"The members' answers are averaged.",
                              "Each member casts its vote for one class.",
                              "Each member tells one class from the rest, and the surest wins.",
                              "A row gets the class that this model's probabilities make cheapest.", ""};
    std::string text = ensemble.members.size() == 1 && ensemble.combining == Combining::Average
                           ? "It answers as its one member does."
                           : ways.at(static_cast<std::size_t>(ensemble.combining));
    if (ensemble.combining == Combining::Threshold)
        text = fmt::format("A row is {} if this model gives that a probability of at least {:.3g}, which "
                           "cost least in the inner folds.",
                           schema.classAttribute().label(ensemble.singledOut), ensemble.threshold);
    if (ensemble.trials.size() > 1)
        text = fmt::format("Of {} settings, {} did best in the inner folds.{}", ensemble.trials.size(),
                           ensemble.tunedLearner, ensemble.decides() ? " " + text : "");
    if (!ensemble.costs.empty())
        text += " The costs are " + costsText(ensemble.costs, schema.classCount()) + ".";
    if (ensemble.outOfBagError)
        text += " The out-of-bag error is " + errorText(*ensemble.outOfBagError, schema) + ".";
    return text;
}

std::string describe(const Neighbours &neighbours)
{
    const KeptRows &kept = neighbours.parts();
    constexpr std::array votes{"", ", with votes by 1 / distance", ", with votes by 1 − distance"};
    std::string distance = fmt::format("Minkowski distance with the power {:g}", kept.power);
    if (kept.power == 1 || kept.power == 2)
        distance = kept.power == 1 ? "Manhattan distance" : "Euclidean distance";
    return fmt::format("A row is answered by the nearest {} of {}{}, by {} over {}{}.{}",
                       kept.k == 1 ? "one" : std::to_string(kept.k), counted(kept.rows.size(), "row"),
                       votes.at(static_cast<std::size_t>(kept.closeness)), distance,
                       counted(kept.dimensions.size(), "attribute"),
                       kept.normalises ? ", each scaled to a range of 1" : "",
                       kept.errorsByK.empty() ? ""
                                              : fmt::format(" That number did best of {} by leave-one-out.",
                                                            kept.errorsByK.size()));
}

std::string describe(const Bayes &bayes)
{
    const std::array smoothing{
        std::string("The counts are as they were found."), std::string("Each count has 1 added to it."),
        fmt::format("The counts of each attribute have {:g} shared among them.", bayes.m)};
    return "A class's prior is multiplied by a factor for each known value of a row. " +
           smoothing.at(static_cast<std::size_t>(bayes.smoothing));
}

std::string describe(const AlternatingTree & /*tree*/, const Schema &schema)
{
    return fmt::format("A row takes every test under each value that it reaches, and adds up the values. A "
                       "positive sum means {}, and a negative one {}.",
                       schema.classAttribute().label(1), schema.classAttribute().label(0));
}

} // namespace coppice
