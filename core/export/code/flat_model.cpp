#include "core/export/code/flat_model.h"

#include "core/export/code/expression.h"
#include "core/export/code/rule_order.h"
#include "core/support/errors.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

namespace coppice {
namespace {

class Flattener {
public:
    using Line = FlatModel::Line;
    using Place = std::int64_t;

    explicit Flattener(std::map<std::string, std::vector<Line>> &tables) : m_tables(tables)
    {
        for (const char *name : {"classes", "columns", "labels", "missing_numbers", "numbers", "filters",
                                 "tests", "terms", "addends", "sums", "answers", "nodes", "rules", "models"})
            m_tables[name];
    }

    void addInput(const Model &model)
    {
        const Schema &schema = model.inputSchema();
        for (const std::string &label : textsOf(schema.classAttribute().labels))
            append("classes", {label});
        for (const double mark : missingNumbersOf(schema))
            append("missing_numbers", {mark});
        for (const ColumnIndex column : model.usedColumns()) {
            const Attribute &attribute = schema[column];
            m_slots[column] = append("columns", {attribute.name, placeOf(attribute.type), sizeOf("labels"),
                                                 placeOf(attribute.labels.size()),
                                                 placeOf(attribute.spelling.ignoresCase)});
            for (const std::string &label : textsOf(attribute.labels))
                append("labels", {attribute.spelling.ignoresCase ? lowerCase(label) : label});
        }
        for (Schema input = schema; const FittedFilter &filter : model.filters()) {
            if (filter.columns.empty())
                continue;
            const std::map<ColumnIndex, Place> sources = std::exchange(m_slots, {});
            for (ColumnIndex column = 0; column < filter.columns.size(); ++column)
                if (const auto &[source, rule] = filter.columns[column]; sources.contains(source))
                    m_slots[column] = addFilter(rule, sources.at(source), input[source].labels.size());
            input = filter.applyTo(input);
        }
    }

    void addModel(const Body &body, const Schema &schema, double vote)
    {
        const Place place = append("models", {});
        Line line =
            std::visit(Overloaded{[&](const Tree &tree) { return modelLine(0, addTree(tree, schema)); },
                                  [&](const RuleSet &set) { return addRules(set.parts(), schema); },
                                  [&](const Bayes &bayes) { return leafLine(answerOf(bayes, schema)); },
                                  [&](const AlternatingTree &tree) { return leafLine(answerOf(tree)); },
                                  [&](const Ensemble &ensemble) { return addMembers(ensemble, schema); },
                                  [](const auto &) -> Line {
                                      throw Error("Nearest neighbours are their training rows, and cannot be "
                                                  "exported. Save the model, and use predict.");
                                  }},
                       body);
        line.insert(line.end(), {sizeOf("models"), vote});
        m_tables["models"][place] = std::move(line);
    }

private:
    enum class TestKind : std::uint8_t { Range, Among, Missing, Region, Plane };
    enum class AnswerKind : std::uint8_t { Fixed, Linear, Softmax };

    static Place placeOf(auto value) { return static_cast<Place>(value); }
    Place sizeOf(const char *table) const { return std::ssize(m_tables.at(table)); }

    Place append(const char *table, Line line)
    {
        m_tables[table].push_back(std::move(line));
        return sizeOf(table) - 1;
    }

    /// A forest has the same tests, answers and numbers many times over.
    Place shared(const char *table, Line line)
    {
        const auto [known, isNew] = m_known[table].try_emplace(std::move(line), sizeOf(table));
        if (isNew)
            append(table, known->first);
        return known->second;
    }

    Place addNumbers(const std::vector<double> &numbers)
    {
        const auto [known, isNew] = m_knownNumbers.try_emplace(numbers, sizeOf("numbers"));
        for (std::size_t i = 0; isNew && i < numbers.size(); ++i)
            append("numbers", {numbers[i]});
        return known->second;
    }

    Place addFilter(const DerivedColumn::Rule &rule, Place source, std::size_t labels)
    {
        const auto add = [&](Place kind, const std::vector<double> &numbers) {
            return sizeOf("columns") +
                   append("filters", {kind, source, addNumbers(numbers), std::ssize(numbers)});
        };
        const auto mapped = [&](std::span<const LabelIndex> kept, double others, double firstKept) {
            std::vector<double> places(labels, others);
            for (const LabelIndex label : kept)
                places[label] = firstKept++;
            return add(1, places);
        };
        return std::visit(
            Overloaded{[&](const DerivedColumn::Copied &) { return source; },
                       [&](const DerivedColumn::Binned &bins) {
                           std::vector<double> thresholds(bins.thresholds.size());
                           std::ranges::transform(bins.thresholds, thresholds.begin(), &Threshold::value);
                           return add(0, thresholds);
                       },
                       [&](const DerivedColumn::Grouped &group) {
                           return mapped(group.kept, static_cast<double>(group.kept.size()), 0);
                       },
                       [&](const DerivedColumn::Indicated &one) { return mapped({&one.label, 1}, 0, 1); },
                       [&](const DerivedColumn::Filled &filling) { return add(2, {filling.cell}); },
                       [&](const DerivedColumn::Rescaled &scale) {
                           return add(3, {scale.zero / 2, scale.one / 2 - scale.zero / 2});
                       }},
            rule);
    }

    /// The least and the greatest value that pass, and then the thresholds themselves.
    static std::vector<double> numbersOf(const InRange &range)
    {
        const auto edgeOf = [](const std::optional<Bound> &bound, double outwards) {
            if (!bound)
                return std::pair(outwards, outwards);
            const double value = bound->threshold.value;
            return std::pair(bound->inclusive ? value : std::nextafter(value, -outwards), value);
        };
        const auto [least, lower] = edgeOf(range.lower, -HUGE_VAL);
        const auto [greatest, upper] = edgeOf(range.upper, HUGE_VAL);
        return {least, greatest, lower, upper};
    }

    Place testOf(const Condition &condition)
    {
        const auto add = [&](TestKind kind, Place first, std::size_t count) {
            return shared("tests", {placeOf(kind), m_slots.at(condition.column), placeOf(condition.negated),
                                    first, placeOf(count)});
        };
        const auto addWith = [&](TestKind kind, const std::vector<double> &numbers) {
            return add(kind, addNumbers(numbers), numbers.size());
        };
        return std::visit(
            Overloaded{[&](const InRange &range) { return addWith(TestKind::Range, numbersOf(range)); },
                       [&](const AmongLabels &set) {
                           return addWith(TestKind::Among, {set.labels.begin(), set.labels.end()});
                       },
                       [&](const IsMissing &) { return add(TestKind::Missing, 0, 0); },
                       [&](const InRegion &region) {
                           std::vector numbers{static_cast<double>(m_slots.at(region.yColumn))};
                           for (const auto &[x, y] : region.corners)
                               numbers.insert(numbers.end(), {x, y});
                           return addWith(TestKind::Region, numbers);
                       },
                       [&](const BelowPlane &plane) { return add(TestKind::Plane, addSum(plane.sum), 0); }},
            condition.test);
    }

    /// Returns the first, and their number.
    Line addTerms(const Terms &terms, std::span<const ColumnScale> scales = {})
    {
        std::vector<Line> lines;
        for (const auto &[condition, unknownShare] : terms) {
            const ColumnScale scale = scales.empty() ? ColumnScale() : scales[condition.column];
            lines.push_back(
                {testOf(condition), unknownShare, scale.weight,
                 std::holds_alternative<InRange>(condition.test) && !condition.negated ? scale.range : 0.0});
        }
        const Place first = sizeOf("terms");
        std::ranges::move(lines, std::back_inserter(m_tables["terms"]));
        return {first, std::ssize(terms)};
    }

    Line addendOf(const Terms &terms, double coefficient)
    {
        const Line stretch = addTerms(terms);
        return {Place{-1}, stretch[0], stretch[1], coefficient, 0.0};
    }

    Place addSum(double constant, std::vector<Line> addends)
    {
        const Place sum = append("sums", {constant, sizeOf("addends"), std::ssize(addends)});
        std::ranges::move(addends, std::back_inserter(m_tables["addends"]));
        return sum;
    }

    Place addSum(const LinearSum &sum)
    {
        std::vector<Line> addends;
        addends.reserve(sum.addends.size());
        for (const auto &[feature, coefficient] : sum.addends)
            addends.push_back(
                feature.labels.empty()
                    ? Line{m_slots.at(feature.column), Place{0}, Place{0}, coefficient, feature.ifMissing}
                    : addendOf({{{feature.column, AmongLabels{feature.labels}}, feature.ifMissing}},
                               coefficient));
        return addSum(sum.constant, std::move(addends));
    }

    /// Of the sums from `first` on.
    Place answerOfSums(AnswerKind kind, Place first)
    {
        return append("answers", {placeOf(kind), first, sizeOf("sums") - first});
    }

    Place answerOf(const Bayes &bayes, const Schema &schema)
    {
        const Place first = sizeOf("sums");
        for (LabelIndex label = 0; label < schema.classCount(); ++label) {
            std::vector<Line> addends;
            for (const Evidence &evidence : bayes.evidence) {
                const auto *counts = std::get_if<ValueCounts>(&evidence.values);
                if (!counts)
                    throw Error(
                        "Naive Bayes can be exported with ranges for its numbers (-D), but not with curves.");
                const Split values =
                    counts->thresholds.empty()
                        ? Split::byEachLabel(evidence.column, counts->valueCount())
                        : Split::byThresholds(evidence.column, counts->thresholds, TiesGo::Below);
                for (BranchIndex value = 0; value < values.branchCount(); ++value)
                    addends.push_back(addendOf({{values.branches()[value]}},
                                               std::log(std::max(bayes.shareOf(*counts, value, label).value(),
                                                                 Bayes::leastFactor))));
            }
            addSum(std::log(std::max(bayes.priorOf(label).value(), std::numeric_limits<double>::min())),
                   std::move(addends));
        }
        return answerOfSums(AnswerKind::Softmax, first);
    }

    Place answerOf(const AlternatingTree &tree)
    {
        std::vector<Line> addends;
        for (std::uint32_t node = 1; node < tree.predictions.size(); ++node)
            addends.push_back(addendOf(tree.termsTo(node), tree.predictions[node].value));
        const Place first = addSum(0, {});
        addSum(tree.predictions.front().value, std::move(addends));
        return answerOfSums(AnswerKind::Softmax, first);
    }

    /// For a node or a rule.
    Place answerOf(const auto &answerer, std::optional<LabelIndex> stated, Estimate estimate,
                   const Schema &schema)
    {
        if (answerer.formula && !stated)
            return std::visit(Overloaded{[&](const LinearSum &sum) {
                                             return answerOfSums(AnswerKind::Linear, addSum(sum));
                                         },
                                         [&](const Bayes &bayes) { return answerOf(bayes, schema); },
                                         [&](const Logistic &logistic) {
                                             const Place first = sizeOf("sums");
                                             for (const LinearSum &score : logistic.scores)
                                                 addSum(score);
                                             return answerOfSums(AnswerKind::Softmax, first);
                                         }},
                              *answerer.formula);
        std::vector<double> pairs;
        for (double place = 0;
             const double figure : fixedAnswerOf(answerer.predictor, stated, estimate, schema.classCount())) {
            if (figure != 0)
                pairs.insert(pairs.end(), {place, figure});
            ++place;
        }
        return shared("answers", {placeOf(AnswerKind::Fixed), addNumbers(pairs), std::ssize(pairs)});
    }

    static Line modelLine(Place kind, Place first, Place count = 0, Place policy = 0, Place unmatched = 0)
    {
        return {kind, first, count, policy, unmatched};
    }
    Line leafLine(Place answer)
    {
        return modelLine(0, append("nodes", {Place{0}, 1.0, Place{0}, sizeOf("nodes") + 1, answer}));
    }

    Place addTree(const Tree &tree, const Schema &schema)
    {
        const Place first = sizeOf("nodes");
        for (NodeIndex node = 0; node < tree.size(); ++node) {
            Line line{Place{0}, 1.0, Place{0}};
            if (node != Tree::root) {
                const Split &split = tree[tree[node].parent].test();
                line = {testOf(tree.conditionOf(node)), split.shares()[tree.branchTo(node)],
                        placeOf(split.missingBranch() == tree.branchTo(node))};
            }
            line.insert(line.end(),
                        {first + tree.subtreeEnd(node),
                         tree[node].isLeaf()
                             ? answerOf(tree.answererOf(node), tree[node].conclusion, tree.estimate(), schema)
                             : 0});
            append("nodes", std::move(line));
        }
        return first;
    }

    Line addRules(const RuleList &whole, const Schema &schema)
    {
        RuleList list{.otherwise = whole.otherwise, .policy = whole.policy};
        for (RuleIndex rule = 0; rule < whole.otherwiseIndex();
             rule = whole[rule].enabled ? rule + 1 : endOfExceptions(whole.rules, rule))
            if (whole[rule].enabled)
                list.rules.push_back(whole[rule]);
        std::vector<RuleIndex> order(list.rules.size() + 1);
        std::iota(order.begin(), order.end(), 0);
        std::vector<Place> ranks(order.size());
        for (Place rank = std::ssize(order); const RuleIndex rule : byPrecedence(list, order))
            ranks[rule] = rank--;
        const Place first = sizeOf("rules");
        for (const RuleIndex index : order) {
            const Rule &rule = list[index];
            Line line = addTerms(rule.terms, list.policy.scales);
            line.insert(
                line.end(),
                {first + (index < list.otherwiseIndex() ? endOfExceptions(list.rules, index) : index + 1),
                 answerOf(rule, rule.conclusion, list.policy.estimate, schema), rule.prediction(),
                 rule.weight, rule.weight - rule.errors(), ranks[index]});
            append("rules", std::move(line));
        }
        return modelLine(1, first, std::ssize(list.rules), placeOf(list.policy.conflict),
                         placeOf(list.policy.unmatched));
    }

    Line addMembers(const Ensemble &ensemble, const Schema &schema)
    {
        for (LabelIndex place = 0; const Member &member : ensemble.members) {
            const double vote = ensemble.combining == Combining::WeightedVote ? member.weight : 1;
            if (ensemble.combining == Combining::OnePerClass)
                addModel(member.body, againstTheRest(schema, place++), vote);
            else
                addModel(member.body, schema, vote);
        }
        const std::vector threshold{static_cast<double>(ensemble.singledOut), ensemble.threshold};
        return modelLine(2,
                         addNumbers(ensemble.combining == Combining::Threshold ? threshold : ensemble.costs),
                         0, placeOf(ensemble.combining));
    }

    std::map<std::string, std::vector<Line>> &m_tables;
    std::map<ColumnIndex, Place> m_slots;
    std::map<std::string, std::map<Line, Place>> m_known;
    std::map<std::vector<double>, Place> m_knownNumbers;
};

} // namespace

FlatModel::FlatModel(const Model &model)
{
    Flattener flattener(tables);
    flattener.addInput(model);
    flattener.addModel(model.body(), model.schema(), 1);
}

} // namespace coppice
