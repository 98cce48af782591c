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

std::vector<ColumnIndex> Model::usedColumns() const
{
    std::set<ColumnIndex> used;
    addUsedColumns(m_body, used);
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

} // namespace coppice
