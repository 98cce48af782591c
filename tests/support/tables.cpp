#include "support/tables.h"

#include "app/common/samples.h"
#include "core/data/java_random.h"
#include "core/edits/row_edits.h"
#include "core/export/model_text.h"
#include "core/io/files.h"
#include "core/support/text.h"

#include <numeric>

namespace coppice::testing {
namespace {

Attribute nominalAttribute(const std::string &name, std::size_t labels)
{
    std::vector<std::string> texts(labels);
    for (std::size_t label = 0; label < labels; ++label)
        texts[label] = "v" + std::to_string(label);
    return {.name = name, .type = ColumnType::Nominal, .labels = makeLabels(texts)};
}

} // namespace

Dataset sample(const std::string &name)
{
    return readTable(locate("sample:" + name)).data;
}

Dataset fromCsv(std::string text, const ReadOptions &options)
{
    return parseTable("data.csv", std::move(text), options).data;
}

Dataset fromArff(std::string text, const ReadOptions &options)
{
    return parseTable("data.arff", std::move(text), options).data;
}

Model learn(const std::string &spec, const Dataset &data)
{
    return LearnerSpec::parse(spec).train(data);
}

QString quickLineOf(const Learner &learner)
{
    return QString::fromStdString(learner.name())
        .replace("RandomForest", "RandomForest -I 8")
        .replace("Tuned", "Tuned -X 3 -W REPTree");
}

std::string outlineOf(const Model &model)
{
    return outline(*model.tree(), model.schema());
}

std::string dump(const Dataset &data)
{
    std::string text;
    for (const Attribute &attribute : data.schema().attributes)
        text += attribute.name + ":" + std::string(nameOf(attribute.type)) + "|";
    for (RowIndex row = 0; row < data.rowCount(); ++row) {
        text.back() = '\n';
        for (ColumnIndex column = 0; column < data.columnCount(); ++column)
            text += (isMissing(data.cell(row, column)) ? "~" : data.cellText(row, column)) + "|";
    }
    text.pop_back();
    return text;
}

std::vector<double> answersOf(const Model &model, const Dataset &data)
{
    return ModelOnTable(model, data).answers(allRows(data)).values;
}

Dataset withoutRange(const Dataset &data, RowIndex first, RowIndex count)
{
    std::vector<RowIndex> rows(count);
    std::iota(rows.begin(), rows.end(), first);
    return withoutRows(data, rows);
}

std::string cellsOf(const Dataset &data, ColumnIndex column)
{
    std::string text;
    for (RowIndex row = 0; row < data.rowCount(); ++row)
        text +=
            (row == 0 ? "" : " ") + (isMissing(data.cell(row, column)) ? "~" : data.cellText(row, column));
    return text;
}

std::string everythingOf(const Dataset &data)
{
    std::string text =
        data.name() + "\n" + dump(data) + "\nclass " + std::to_string(data.schema().classColumn);
    for (const Attribute &attribute : data.schema().attributes) {
        text += "\n" + std::to_string(static_cast<std::uint32_t>(attribute.id)) +
                (attribute.ignored ? " ignored" : "");
        attribute.labels.forEach([&](const Label &label) {
            text += " " + std::to_string(static_cast<std::uint32_t>(label.id)) + "=" + label.text;
            for (const std::string &group : attribute.groupsOf(label.id))
                text += "<" + group;
        });
    }
    for (RowIndex row = 0; row < data.rowCount(); ++row)
        text += "\n" + std::to_string(static_cast<std::uint32_t>(data.rowId(row))) + " weighs " +
                exactText(data.weight(row));
    return text;
}

std::string errorOf(const std::function<void()> &call)
{
    try {
        call();
    } catch (const Error &error) {
        return error.what();
    }
    return "no error";
}

Dataset randomTable(std::int64_t seed, const TableShape &shape)
{
    JavaRandom random(seed);
    Dataset::Parts parts{.name = "random"};
    std::vector<double> signal(shape.rows);
    const auto add = [&](Attribute attribute, std::vector<double> cells) {
        attribute.id = static_cast<ColumnId>(parts.columns.size());
        parts.columns.push_back(Column::ofCells(std::move(cells), attribute.hasLabels()));
        parts.schema.attributes.push_back(std::move(attribute));
    };
    for (std::size_t column = 0; column < shape.numericColumns + shape.nominalColumns; ++column) {
        const bool isNumeric = column < shape.numericColumns;
        const std::uint32_t values = isNumeric ? shape.distinctNumbers : shape.labels;
        std::vector<double> cells(shape.rows);
        for (std::size_t row = 0; row < shape.rows; ++row) {
            const double drawn = random.nextDouble() < shape.zeroShare
                                     ? values / 2
                                     : random.nextBelow(values); // NOLINT(bugprone-integer-division)
            signal[row] += drawn / values;
            cells[row] = isNumeric ? drawn / 4 - 2 : drawn;
            if (random.nextDouble() < shape.missingShare)
                cells[row] = missingValue;
        }
        const std::string name = "a" + std::to_string(column);
        add(isNumeric ? Attribute{.name = name} : nominalAttribute(name, values), std::move(cells));
    }
    std::vector<double> weights(shape.rows, 1);
    for (std::size_t row = 0; row < shape.rows; ++row) {
        signal[row] = 2 * signal[row] + random.nextDouble();
        if (shape.classes > 0)
            signal[row] = std::fmod(std::floor(signal[row]), static_cast<double>(shape.classes));
        if (shape.weights != TableShape::Weights::One)
            weights[row] = shape.weights == TableShape::Weights::Whole ? 1 + random.nextBelow(3)
                                                                       : 0.01 + 2 * random.nextDouble();
    }
    add(shape.classes > 0 ? nominalAttribute("class", shape.classes) : Attribute{.name = "class"},
        std::move(signal));
    parts.schema.classColumn = parts.schema.size() - 1;
    parts.weights = ChunkedArray<double>(std::move(weights));
    return Dataset(std::move(parts));
}

Dataset arbitraryTable(const Abilities &abilities)
{
    using Weights = TableShape::Weights;
    const auto between = [](std::size_t least, std::size_t most) {
        return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
    };
    const TableShape shape{
        .rows = between(1, 150),
        .numericColumns = abilities.numericAttributes ? between(0, 3) : 0,
        .nominalColumns = between(0, 3),
        .classes = between(abilities.numericClass ? 0 : 1, std::min<std::size_t>(abilities.mostClasses, 5)),
        .distinctNumbers = *rc::gen::element(2U, 12U, 400U),
        .labels = *rc::gen::element(2U, 4U, 60U),
        .zeroShare = *rc::gen::element(0.0, 0.0, 0.7),
        .missingShare = abilities.missingValues ? *rc::gen::element(0.0, 0.0, 0.1, 0.6) : 0,
        .weights = static_cast<Weights>(between(0, 2))};
    return randomTable(static_cast<std::int64_t>(between(0, 1'000'000)), shape);
}

Dataset arbitraryAwkwardTable()
{
    const auto word = rc::gen::map(
        rc::gen::resize(
            4, rc::gen::nonEmpty(rc::gen::container<std::vector<std::string>>(
                   rc::gen::element<std::string>("a", "B", "7", "0", " ", ",", ";", "\"", "'", "\\", "\n",
                                                 "\t", "%", "{", "}", "?", "=", "-", "é", "木", "NA", ".")))),
        [](const std::vector<std::string> &pieces) {
            return std::accumulate(pieces.begin(), pieces.end(), std::string());
        });
    const auto number = rc::gen::oneOf(rc::gen::arbitrary<double>(),
                                       rc::gen::element(0.0, 1.0, 0.1, 1.234, -1e-300, 5e-324, 1.7e308));
    const auto rows = *rc::gen::inRange<std::size_t>(0, 12);
    const auto names =
        *rc::gen::resize(5, rc::gen::nonEmpty(rc::gen::unique<std::vector<std::string>>(word)));

    Dataset::Parts parts{.name = *word};
    for (const std::string &name : names) {
        const bool isClass = name == names.back();
        Attribute attribute{.id = static_cast<ColumnId>(parts.columns.size()),
                            .name = name,
                            .type = isClass ? ColumnType::Nominal
                                            : *rc::gen::element(ColumnType::Numeric, ColumnType::Nominal,
                                                                ColumnType::Date, ColumnType::Text)};
        if (attribute.hasLabels())
            attribute.labels = makeLabels(
                *rc::gen::resize(5, rc::gen::nonEmpty(rc::gen::unique<std::vector<std::string>>(word))));
        std::vector<double> cells(rows, missingValue);
        for (double &cell : cells) {
            if (*rc::gen::element(true, false, false, false, false))
                continue;
            if (attribute.hasLabels())
                cell = static_cast<double>(*rc::gen::inRange<std::size_t>(0, attribute.labels.size()));
            else if (attribute.type == ColumnType::Date)
                cell = *rc::gen::element(1.0, 1000.0, 86'400'000.0) * *rc::gen::inRange(-9000, 30'000);
            else
                cell = *number;
        }
        parts.columns.push_back(Column::ofCells(std::move(cells), attribute.hasLabels()));
        parts.schema.attributes.push_back(std::move(attribute));
    }
    parts.schema.classColumn = parts.schema.size() - 1;
    return Dataset(std::move(parts));
}

std::string Scratch::write(const std::string &name, std::string_view contents) const
{
    writeFile(path(name), contents);
    return path(name);
}

} // namespace coppice::testing
