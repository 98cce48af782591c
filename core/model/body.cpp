#include "core/model/body.h"

#include "core/model/formula.h"
#include "core/model/tree_router.h"
#include "core/support/overloaded.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

/// Where the answers of some rows go. An inner model may have other classes than the table.
struct AnswerRoom {
    std::size_t width;
    std::span<double> values;
    std::span<double> predictions;

    std::span<double> operator[](std::size_t position) const
    {
        return values.subspan(position * width, width);
    }
};

void answer(const Body &body, const Dataset &data, RowSpan rows, const AnswerRoom &room, const Task &task,
            const TreeRouter *router = nullptr);

bool decidesForItself(const Body &body)
{
    const auto *ensemble = std::get_if<Ensemble>(&body);
    return ensemble != nullptr && ensemble->decides();
}

void averageAnswers(const Ensemble &ensemble, const AnswerRoom &room, std::span<const double> totals,
                    bool isNominal)
{
    for (std::size_t i = 0; i < totals.size(); ++i) {
        if (totals[i] <= 0)
            std::ranges::fill(room[i], isNominal ? 0 : missingValue);
        else if (ensemble.combining == Combining::WeightedVote)
            softmax(room[i]);
        else
            std::ranges::transform(room[i], room[i].begin(),
                                   [total = totals[i]](double sum) { return sum / total; });
    }
}

/// Member by member, so that each stays in the cache for all the rows.
void combine(const Ensemble &ensemble, const Dataset &data, RowSpan rows, const AnswerRoom &room,
             const Task &task)
{
    const bool isNominal = data.schema().hasNominalClass();
    const std::size_t width = ensemble.combining == Combining::OnePerClass ? 2 : room.width;
    std::vector<double> values(rows.size() * width);
    const AnswerRoom own{width, values, room.predictions};
    std::vector<double> totals(rows.size());
    std::ranges::fill(room.values, 0);
    const double part = 1 / static_cast<double>(ensemble.members.size());
    for (std::size_t place = 0; place < ensemble.members.size(); ++place) {
        const Member &member = ensemble.members[place];
        answer(member.body, data, rows, own, task);
        const bool votes = ensemble.combining == Combining::WeightedVote || decidesForItself(member.body);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (isMissing(own.predictions[i]))
                continue;
            if (ensemble.combining == Combining::OnePerClass) {
                totals[i] += room[i][place] = votes ? own.predictions[i] : own[i][1];
                continue;
            }
            totals[i] += part;
            if (votes)
                room[i][static_cast<std::size_t>(own.predictions[i])] +=
                    ensemble.combining == Combining::WeightedVote ? member.weight : part;
            for (std::size_t label = 0; !votes && label < width; ++label)
                room[i][label] += part * own[i][label];
        }
    }
    averageAnswers(ensemble, room, totals, isNominal);
}

void answer(const Body &body, const Dataset &data, RowSpan rows, const AnswerRoom &room, const Task &task,
            const TreeRouter *router)
{
    if (const auto *neighbours = std::get_if<Neighbours>(&body))
        neighbours->prepare(task);
    std::visit(Overloaded{[](const Associations &) {},
                          [&](const Tree &tree) {
                              const std::vector<NodeIndex> places =
                                  router ? router->route(data, rows) : std::vector(rows.size(), Tree::root);
                              for (std::size_t i = 0; i < rows.size(); ++i) {
                                  task.checkpoint();
                                  tree.predict(data, rows[i].row, room[i], places[i]);
                              }
                          },
                          [&](const Bayes &bayes) { bayes.predict(data, rows, room.values); },
                          [&](const Ensemble &ensemble) { combine(ensemble, data, rows, room, task); },
                          [&](const auto &single) {
                              for (std::size_t i = 0; i < rows.size(); ++i) {
                                  task.checkpoint();
                                  single.predict(data, rows[i].row, room[i]);
                              }
                          }},
               body);
    const bool isNominal = data.schema().hasNominalClass();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        room.predictions[i] = isNominal ? likeliestClass(room[i]) : room[i].front();
        if (decidesForItself(body) && !isMissing(room.predictions[i]))
            room.predictions[i] = std::get<Ensemble>(body).decide(room[i]);
    }
}

/// With no room for values, each piece of the rows has its own for a moment.
void answerInPieces(const Body &body, const Dataset &data, RowSpan rows, const AnswerRoom &room,
                    const Task &task)
{
    constexpr std::size_t rowsInPiece = 1024;
    const Tree *tree = std::get_if<Tree>(&body);
    const auto router = tree != nullptr && rows.size() > tree->size()
                            ? std::make_unique<const TreeRouter>(*tree, data.schema())
                            : nullptr;
    forEachInParallel((rows.size() + rowsInPiece - 1) / rowsInPiece, task, [&](std::size_t piece) {
        const std::size_t first = piece * rowsInPiece;
        const std::size_t count = std::min(rowsInPiece, rows.size() - first);
        std::vector<double> own(room.values.empty() ? count * room.width : 0);
        answer(body, data, rows.subspan(first, count),
               {room.width, own.empty() ? room.values.subspan(first * room.width, count * room.width) : own,
                room.predictions.subspan(first, count)},
               task, router.get());
    });
}

std::size_t answerWidth(const Dataset &data)
{
    return std::max<std::size_t>(data.schema().classCount(), 1);
}

} // namespace

bool Ensemble::operator==(const Ensemble &) const = default;

Answers answersOf(const Body &body, const Dataset &data, RowSpan rows, const Task &task)
{
    const std::size_t width = answerWidth(data);
    Answers answers{width, std::vector<double>(rows.size() * width), std::vector<double>(rows.size())};
    answerInPieces(body, data, rows, {width, answers.values, answers.predictions}, task);
    return answers;
}

std::vector<double> predictionsOf(const Body &body, const Dataset &data, RowSpan rows, const Task &task)
{
    std::vector<double> predictions(rows.size());
    answerInPieces(body, data, rows, {answerWidth(data), {}, predictions}, task);
    return predictions;
}

std::size_t sizeOf(const Body &body)
{
    if (const auto *ensemble = std::get_if<Ensemble>(&body)) {
        std::size_t size = 0;
        for (const Member &member : ensemble->members)
            size += sizeOf(member.body);
        return size;
    }
    return std::visit(Overloaded{[](const Tree &tree) { return tree.leafCount(); },
                                 [](const RuleSet &set) { return set.size(); },
                                 [](const Associations &found) { return found.rules.size(); },
                                 [](const Neighbours &neighbours) { return neighbours.parts().rows.size(); },
                                 [](const AlternatingTree &tree) { return tree.predictions.size(); },
                                 [](const auto &) { return std::size_t{1}; }},
                      body);
}

void addUsedColumns(const Body &body, std::set<ColumnIndex> &used)
{
    const auto add = [&](const std::vector<ColumnIndex> &columns) {
        used.insert(columns.begin(), columns.end());
    };
    const auto addFormula = [&](const Shared<LeafModel> &formula) {
        if (formula)
            add(columnsOf(*formula));
    };
    if (const auto *ensemble = std::get_if<Ensemble>(&body))
        for (const Member &member : ensemble->members)
            addUsedColumns(member.body, used);
    std::visit(Overloaded{[&](const Tree &tree) {
                              for (const Node &node : tree.nodes()) {
                                  if (node.split)
                                      add(node.split->branches().front().columns());
                                  addFormula(node.formula);
                              }
                          },
                          [&](const RuleSet &set) {
                              add(columnsTestedBy(set.rules()));
                              for (RuleIndex rule = 0; rule <= set.parts().otherwiseIndex(); ++rule)
                                  addFormula(set.parts()[rule].formula);
                          },
                          [&](const Bayes &bayes) { add(columnsOf(bayes)); },
                          [&](const Neighbours &neighbours) {
                              for (const KeptRows::Dimension &dimension : neighbours.parts().dimensions)
                                  used.insert(dimension.column);
                          },
                          [&](const AlternatingTree &tree) {
                              for (const AlternatingTree::Test &test : tree.tests)
                                  add(test.condition.columns());
                          },
                          [](const auto &) {}},
               body);
}

Schema againstTheRest(Schema schema, LabelIndex label)
{
    Attribute &classes = schema.attributes[schema.classColumn];
    classes.labels = makeLabels({"not " + classes.label(label), classes.label(label)});
    classes.hierarchy.reset();
    return schema;
}

Dataset againstTheRest(const Dataset &data, LabelIndex label)
{
    std::vector<LabelIndex> placeOf(data.schema().classCount());
    placeOf[label] = 1;
    Dataset::Parts parts = data.parts();
    parts.schema = againstTheRest(parts.schema, label);
    parts.columns[parts.schema.classColumn] = data.classColumn().relabelled(placeOf);
    return Dataset(std::move(parts));
}

double expectedCost(std::span<const double> probabilities, std::span<const double> costs,
                    LabelIndex predicted)
{
    double expected = 0;
    for (std::size_t actual = 0; actual < probabilities.size(); ++actual)
        expected += probabilities[actual] * costs[actual * probabilities.size() + predicted];
    return expected;
}

LabelIndex Ensemble::decide(std::span<const double> probabilities) const
{
    if (combining == Combining::Threshold && probabilities[singledOut] >= threshold)
        return singledOut;
    const auto lossOf = [&](LabelIndex label) {
        if (combining == Combining::LeastCost)
            return expectedCost(probabilities, costs, label);
        return label == singledOut ? 2 : 1 - probabilities[label];
    };
    LabelIndex best = 0;
    for (LabelIndex label = 1; label < probabilities.size(); ++label)
        if (lossOf(label) * tieMargin < lossOf(best))
            best = label;
    return best;
}

const Body &unwrapped(const Body &body)
{
    const auto *ensemble = std::get_if<Ensemble>(&body);
    return ensemble != nullptr && ensemble->members.size() == 1 && ensemble->combining == Combining::Average
               ? unwrapped(ensemble->members.front().body)
               : body;
}

} // namespace coppice
