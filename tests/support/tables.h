#pragma once

#include "core/io/table_reader.h"
#include "core/learners/learner.h"
#include "support/registry.h"

#include <QTemporaryDir>
#include <QTest>

#include <rapidcheck.h>

namespace coppice::testing {

Dataset sample(const std::string &name);
Dataset fromCsv(std::string text, const ReadOptions &options = {});
Dataset fromArff(std::string text, const ReadOptions &options = {});

Model learn(const std::string &spec, const Dataset &data);
/// Its name, with options that keep an ensemble small.
QString quickLineOf(const Learner &learner);
std::string outlineOf(const Model &model);

/// The names and types, then a line of cells for each row: easy to compare, and to read when they differ.
std::string dump(const Dataset &data);

/// One column's cells with spaces between them; "~" is a missing one.
std::string cellsOf(const Dataset &data, ColumnIndex column);

/// The dump, and also the ids, labels, hierarchies, weights and class.
std::string everythingOf(const Dataset &data);

Dataset withoutRange(const Dataset &data, RowIndex first, RowIndex count);

/// Each row's answer, one after another.
std::vector<double> answersOf(const Model &model, const Dataset &data);

/// The message of the Error that the call throws, or "no error".
std::string errorOf(const std::function<void()> &call);

struct TableShape {
    std::size_t rows = 60;
    std::size_t numericColumns = 2;
    std::size_t nominalColumns = 2;
    std::size_t classes = 3; ///< 0 for a numeric class.
    std::uint32_t distinctNumbers = 20;
    std::uint32_t labels = 3;
    double zeroShare = 0;
    double missingShare = 0;
    enum class Weights : std::uint8_t { One, Whole, Fractional } weights = Weights::One;
};

/// The class follows the other columns, with noise.
Dataset randomTable(std::int64_t seed, const TableShape &shape);

/// Within a property: a small table of any shape that the abilities allow.
Dataset arbitraryTable(const Abilities &abilities);

/// Within a property: columns of every type, with names, labels and numbers that are hard to write down.
Dataset arbitraryAwkwardTable();

/// A folder that goes away with the test.
class Scratch {
public:
    std::string path(const std::string &name) const { return m_folder.path().toStdString() + "/" + name; }
    std::string write(const std::string &name, std::string_view contents) const;

private:
    QTemporaryDir m_folder;
};

} // namespace coppice::testing

/// Shows both texts if they differ.
#define COMPARE_TEXT(actual, expected)                                                                       \
    QCOMPARE(QString::fromStdString(std::string(actual)), QString::fromStdString(std::string(expected)))

#define VERIFY_MENTIONS(text, part)                                                                          \
    do {                                                                                                     \
        const std::string &wholeText = (text);                                                               \
        QVERIFY2(wholeText.find(part) != std::string::npos, wholeText.c_str());                              \
    } while (false)

#define COMPARE_WITHIN(actual, expected, tolerance)                                                          \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance), qPrintable(QString::number(actual, 'g', 12)))
