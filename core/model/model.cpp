#include "core/model/model.h"

#include <algorithm>
#include <set>

namespace coppice {

Model::Model(Schema schema, std::string learner, Body body)
    : m_schema(std::move(schema)), m_learner(std::move(learner)), m_body(std::move(body))
{
    // Names and other text that was not learned from must not travel with a model.
    for (Attribute &attribute : m_schema.attributes)
        if (attribute.type == ColumnType::Text || attribute.ignored)
            attribute.labels = {};
}

std::size_t Model::size() const
{
    return std::visit([](const Tree &tree) { return tree.leafCount(); }, m_body);
}

std::vector<ColumnIndex> Model::usedColumns() const
{
    std::set<ColumnIndex> used;
    std::visit(
        [&](const Tree &tree) {
            for (const Node &node : tree.nodes())
                if (node.split)
                    used.insert(node.split->column());
        },
        m_body);
    return {used.begin(), used.end()};
}

double Model::predict(const Dataset &data, RowIndex row, std::span<double> answer) const
{
    std::visit([&](const auto &body) { body.predict(data, row, answer); }, m_body);
    if (!m_schema.hasNominalClass())
        return answer.front();
    const auto likeliest = std::ranges::max_element(answer);
    return *likeliest > 0 ? static_cast<double>(likeliest - answer.begin()) : missingValue;
}

} // namespace coppice
