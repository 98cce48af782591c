#include "core/export/explanation.h"

#include "core/export/model_tables.h"
#include "core/export/scores_text.h"
#include "core/model/formula_wording.h"
#include "core/support/overloaded.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace coppice {
namespace {

constexpr std::size_t mostLinesExplained = 200;

std::string briefFigure(double figure)
{
    return fmt::format("{:.4g}", figure);
}

class Explainer {
public:
    Explainer(const Dataset &data, RowIndex row, Explanation &told, const Task &task)
        : m_data(data), m_schema(data.schema()), m_row(row), m_told(told), m_task(task)
    {
    }

    void operator()(const Tree &tree) const
    {
        m_told.text = pathText(tree, m_data, m_row);
        std::vector<std::pair<NodeIndex, double>> leaves;
        for (std::vector<std::pair<NodeIndex, double>> waiting{{Tree::root, 1}}; !waiting.empty();) {
            const auto [index, share] = waiting.back();
            waiting.pop_back();
            m_told.nodes.push_back(index);
            const Node &node = tree[index];
            if (node.isLeaf()) {
                leaves.emplace_back(index, share);
                continue;
            }
            const BranchIndex taken = node.test().branchOf(m_data, m_row);
            for (BranchIndex branch = node.test().branchCount(); branch-- > 0;)
                if (const double part = taken == noBranch ? node.test().shares()[branch]
                                                          : static_cast<double>(branch == taken);
                    part > 0)
                    waiting.emplace_back(node.children[branch], share * part);
        }
        if (leaves.size() == 1) {
            if (!tree[leaves.front().first].conclusion)
                workOut(tree.answererOf(leaves.front().first).formula);
            return;
        }
        m_told.table = {{"leaf", "share", "says"}};
        for (const auto &[leaf, share] : std::span(leaves).first(std::min(leaves.size(), mostLinesExplained)))
            m_told.table.push_back({conditionText(tree.conditionOf(leaf), m_schema, Symbols::Typeset),
                                    percentText(share), predictionText(tree, leaf, m_schema)});
    }

    void operator()(const RuleSet &set) const
    {
        m_told.text = pathText(set, m_data, m_row);
        Ruling ruling;
        set.judge(m_data, m_row, ruling);
        if (ruling.deciding.size() == 1 && !set.parts()[ruling.deciding.front().rule].conclusion)
            workOut(set.parts()[ruling.deciding.front().rule].formula);
    }

    void operator()(const Bayes &bayes) const
    {
        const std::size_t classes = m_schema.classCount();
        TextRow heading = textsOf(m_schema.classAttribute().labels);
        heading.insert(heading.begin(), "factor");
        m_told.table = {heading, {"prior"}};
        std::vector<long double> products;
        for (LabelIndex label = 0; label < classes; ++label) {
            products.push_back(bayes.priorOf(label).value());
            m_told.table.back().push_back(fractionText(bayes.priorOf(label)));
        }
        for (const Evidence &evidence : bayes.evidence) {
            const double cell = m_data.cell(m_row, evidence.column);
            TextRow &line = m_told.table.emplace_back(TextRow{cellText(evidence.column)});
            const auto *counts = std::get_if<ValueCounts>(&evidence.values);
            for (LabelIndex label = 0; label < classes && !isMissing(cell); ++label) {
                const double factor = bayes.factorOf(evidence, cell, label);
                products[label] *= factor > Bayes::leastFactor ? factor : 0;
                line.push_back("× " +
                               (counts ? fractionText(bayes.shareOf(*counts, counts->valueOf(cell), label))
                                       : briefFigure(factor)));
            }
            line.resize(classes + 1, "–");
        }
        m_told.table.push_back({"product"});
        for (const long double product : products)
            m_told.table.back().push_back(fmt::format("{:.3g}", product));
        addProbabilities();
        if (m_told.text.empty())
            m_told.text = "each class's prior times its factors, as a share of all the products";
    }

    void operator()(const Neighbours &model) const
    {
        const KeptRows &kept = model.parts();
        const std::vector<Neighbour> nearest = model.nearestTo(m_data, m_row, kept.k);
        m_told.table = {{"row", "distance", m_schema.classAttribute().name, "vote"}};
        for (const auto &[place, distance, vote] : nearest) {
            m_told.neighbours.push_back({kept.rows[place].row, vote});
            if (m_told.table.size() <= mostLinesExplained)
                m_told.table.push_back({std::to_string(kept.rows[place].row + 1), briefFigure(distance),
                                        predictionText(kept.classes[place], m_schema), briefFigure(vote)});
        }
        m_told.text =
            nearest.size() == 1
                ? fmt::format("the nearest is row {}, at {}", m_told.table[1][0], m_told.table[1][1])
                : fmt::format("the nearest {} vote, from row {} at {}", counted(nearest.size(), "row"),
                              m_told.table[1][0], m_told.table[1][1]);
    }

    void operator()(const AlternatingTree &tree) const
    {
        const std::vector<std::uint32_t> reached = tree.reachedBy(m_data, m_row);
        m_told.table = {{"path", "value"}};
        double sum = 0;
        for (const std::uint32_t node : reached) {
            sum += tree.predictions[node].value;
            m_told.table.push_back(
                {node == 0 ? "always" : termsText(tree.termsTo(node), m_schema, Symbols::Typeset),
                 signedText(tree.predictions[node].value)});
        }
        m_told.table.push_back({"sum", signedText(sum)});
        m_told.text = fmt::format("the values of {} add up to {:+.3f}", counted(reached.size(), "path"), sum);
        const Tree shape = tree.shape();
        for (NodeIndex node = 0; node < shape.size(); ++node)
            if (std::ranges::binary_search(
                    reached, static_cast<std::uint32_t>(
                                 shape[shape.depthOf(node) % 2 == 0 ? node : shape[node].parent].id)))
                m_told.nodes.push_back(node);
    }

    void operator()(const Ensemble &ensemble) const
    {
        if (ensemble.members.size() == 1 && ensemble.combining != Combining::OnePerClass) {
            std::visit(*this, ensemble.members.front().body);
            if (ensemble.combining == Combining::LeastCost)
                addCosts(ensemble.costs);
            return;
        }
        if (ensemble.combining == Combining::OnePerClass) {
            m_told.text =
                "each class's own model says how sure it is, and those figures are scaled to add up to 1";
            return;
        }
        const bool isNominal = m_schema.hasNominalClass();
        std::map<double, std::pair<std::size_t, double>> votes;
        for (const Member &member : ensemble.members) {
            if (const double said =
                    answersOf(member.body, m_data, std::array{WeightedRow{m_row, 1}}, m_task.silent())
                        .predictions.front();
                !isMissing(said))
                votes[said] = {votes[said].first + 1, votes[said].second + member.weight};
        }
        if (votes.empty() || isMissing(m_told.prediction)) {
            m_told.text = "no member answers";
        } else if (!isNominal) {
            m_told.text = fmt::format("the mean of {}, which say from {} to {}",
                                      counted(ensemble.members.size(), "member"),
                                      predictionText(votes.begin()->first, m_schema),
                                      predictionText(votes.rbegin()->first, m_schema));
        } else {
            m_told.table = {{"class", "members", "votes"}};
            for (const auto &[label, vote] : votes)
                m_told.table.push_back(
                    {predictionText(label, m_schema), std::to_string(vote.first), briefFigure(vote.second)});
            m_told.text = fmt::format("{} of {} say {}", votes[m_told.prediction].first,
                                      counted(ensemble.members.size(), "member"),
                                      predictionText(m_told.prediction, m_schema));
        }
    }

    void operator()(const Associations &) const {}

private:
    std::string cellText(ColumnIndex column) const
    {
        const double cell = m_data.cell(m_row, column);
        return m_schema[column].name +
               (isMissing(cell)
                    ? " is missing"
                    : " = " + (m_schema[column].type == ColumnType::Numeric ? glanceText(cell)
                                                                            : m_schema[column].textOf(cell)));
    }

    void workOut(const Shared<LeafModel> &formula) const
    {
        if (!formula)
            return;
        m_told.text += "; then " + std::string(nameOf(*formula));
        std::visit(
            Overloaded{
                [this](const Bayes &bayes) { (*this)(bayes); },
                [this](const LinearSum &sum) {
                    m_told.table = {{"term", "times", "adds"}};
                    for (const auto &[feature, coefficient] : sum.addends)
                        m_told.table.push_back(
                            {cellText(feature.column), briefFigure(coefficient),
                             briefFigure(coefficient * feature.of(m_data.cell(m_row, feature.column)))});
                    m_told.table.insert(m_told.table.end(),
                                        {{"constant", "", briefFigure(sum.constant)},
                                         {"sum", "", readableText(sum.of(m_data, m_row))}});
                },
                [this](const Logistic &logistic) {
                    m_told.table = {{"class", "score"}};
                    for (LabelIndex label = 0; label < logistic.scores.size(); ++label)
                        m_told.table.push_back({predictionText(label, m_schema),
                                                signedText(logistic.scores[label].of(m_data, m_row))});
                }},
            *formula);
    }

    void addProbabilities() const
    {
        m_told.table.push_back({"probability"});
        for (const double probability : m_told.answer)
            m_told.table.back().push_back(percentText(probability));
    }

    void addCosts(std::span<const double> costs) const
    {
        m_told.text += "; then the least expected cost";
        m_told.table = {{"to predict", "expected cost"}};
        for (LabelIndex label = 0; label < m_told.answer.size(); ++label)
            m_told.table.push_back(
                {predictionText(label, m_schema), briefFigure(expectedCost(m_told.answer, costs, label))});
    }

    const Dataset &m_data;
    const Schema &m_schema;
    RowIndex m_row;
    Explanation &m_told;
    const Task &m_task;
};

} // namespace

std::vector<TextRow> neighbourTable(const Neighbours &model, const Dataset &data, RowIndex row)
{
    constexpr std::size_t moreShown = 10;
    constexpr std::size_t mostColumns = 60;
    const KeptRows &kept = model.parts();
    const Schema &schema = data.schema();
    const std::vector<Neighbour> nearest = model.nearestTo(data, row, kept.k + moreShown);
    const std::size_t voters = model.nearestTo(data, row, kept.k).size();
    std::vector<TextRow> table{{"row", "distance", "vote", schema.classAttribute().name},
                               {"this one", "", "", ""}};
    for (std::size_t place = 0; place < std::min(nearest.size(), mostLinesExplained); ++place) {
        const Neighbour &own = nearest[place];
        table.push_back({std::to_string(kept.rows[own.kept].row + 1), briefFigure(own.distance),
                         place < voters ? briefFigure(own.vote) : "",
                         predictionText(kept.classes[own.kept], schema)});
    }
    for (const KeptRows::Dimension &dimension :
         std::span(kept.dimensions).first(std::min(kept.dimensions.size(), mostColumns))) {
        const Attribute &attribute = schema[dimension.column];
        table[0].push_back(attribute.name);
        for (std::size_t line = 1; line < table.size(); ++line) {
            const double cell =
                line == 1 ? data.cell(row, dimension.column) : dimension.cells[nearest[line - 2].kept];
            table[line].push_back(attribute.type == ColumnType::Numeric && !isMissing(cell)
                                      ? readableText(cell)
                                      : attribute.textOf(cell));
        }
    }
    return table;
}

Explanation explain(const Body &body, const Dataset &data, RowIndex row, const Task &task)
{
    Answers answers = answersOf(body, data, std::array{WeightedRow{row, 1}}, task.silent());
    Explanation told{answers.predictions.front(), std::move(answers.values)};
    std::visit(Explainer(data, row, told, task), body);
    return told;
}

} // namespace coppice
