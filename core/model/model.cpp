#include "core/model/model.h"

#include "core/support/errors.h"
#include "core/support/overloaded.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace coppice {

Model::Model(Schema inputSchema, std::vector<FittedFilter> filters, std::string learner, Body body,
             Origin origin)
    : m_inputSchema(std::move(inputSchema)),
      m_filters(std::move(filters)),
      m_learner(std::move(learner)),
      m_body(std::move(body)),
      m_origin(origin)
{
    // Names and other text that was not learned from must not travel with a model.
    for (Attribute &attribute : m_inputSchema.attributes) {
        if (attribute.type == ColumnType::Text || attribute.ignored) {
            attribute.labels = {};
            attribute.hierarchy.reset();
        }
    }
    m_schema = m_inputSchema;
    for (const FittedFilter &filter : m_filters)
        m_schema = filter.applyTo(m_schema);
}

void Model::requirePredictions() const
{
    if (associations())
        throw Error("Association rules describe a table, and predict nothing.");
}

std::size_t Model::size() const
{
    return std::visit(Overloaded{[](const Tree &tree) { return tree.leafCount(); },
                                 [](const RuleSet &set) { return set.size(); },
                                 [](const Associations &found) { return found.rules.size(); }},
                      m_body);
}

std::vector<ColumnIndex> Model::usedColumns() const
{
    std::set<ColumnIndex> used;
    std::visit(Overloaded{[&](const Tree &tree) {
                              for (const Node &node : tree.nodes())
                                  if (node.split)
                                      std::ranges::copy(node.split->branches().front().columns(),
                                                        std::inserter(used, used.end()));
                          },
                          [&](const RuleSet &set) {
                              const std::vector<ColumnIndex> tested = columnsTestedBy(set.rules());
                              used.insert(tested.begin(), tested.end());
                          },
                          [](const Associations &) {}},
               m_body);
    for (const FittedFilter &filter : std::views::reverse(m_filters))
        if (!filter.columns.empty())
            for (const ColumnIndex column : std::exchange(used, {}))
                used.insert(filter.columns[column].source);
    return {used.begin(), used.end()};
}

ModelOnTable::ModelOnTable(const Model &model, Dataset table, const Task &task)
    : m_model(model), m_filtered(std::move(table))
{
    model.requirePredictions();
    for (const FittedFilter &filter : model.filters())
        m_filtered = filter.applyTo(m_filtered, task.silent());
}

double ModelOnTable::predict(RowIndex row, std::span<double> answer) const
{
    std::visit(Overloaded{[](const Associations &) {},
                          [&](const auto &body) { body.predict(m_filtered, row, answer); }},
               m_model.body());
    return m_model.schema().hasNominalClass() ? likeliestClass(answer) : answer.front();
}

} // namespace coppice
