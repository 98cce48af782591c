#pragma once

#include "core/edits/row_tests.h"
#include "core/insight/rule_report.h"
#include "core/io/read_options.h"

#include <QString>
#include <QStringList>

#include <memory>
#include <optional>

namespace coppice {

/// One line of the rule browser.
struct RuleLine {
    enum class State : std::uint8_t { Usual, Default, Off, Shadowed };

    QStringList conditions; ///< One for each term, or in a table for each column.
    QString conclusion;
    std::optional<LabelIndex> label;
    std::vector<double> figures;
    std::vector<double> classWeights;
    std::vector<ColumnIndex> columns; ///< Those that it mentions.
    int parent = -1;
    State state = State::Usual;
};

/// What the browser lists: a model's rules with their figures on some rows, or one level of its item sets. It
/// is immutable and takes a pass over the rows, so make it in a worker.
struct RuleSheet {
    struct FigureColumn {
        enum class Format : std::uint8_t { Count, Share, Ratio, Small, Number };

        QString name;
        Format format;
        QString help;
    };

    /// Line by line as the rules are, with the default rule last.
    RuleSheet(std::shared_ptr<const RulesOnRows> rules, const Task &task);
    RuleSheet(std::shared_ptr<const RulesOnRows> rules, std::size_t itemSetLevel, const Task &task);

    const Schema &schema() const { return shown->data.schema(); }
    const Associations *associations() const { return shown->model->associations(); }
    bool predicts() const { return shown->model->predicts(); }
    static QString textOf(double figure, FigureColumn::Format format);

    std::shared_ptr<const RulesOnRows> shown;
    std::optional<std::size_t> level;
    QStringList conditionNames; ///< One name, unless the lines are a table's.
    bool isTable = false;
    QString conclusionName; ///< Empty for item sets.
    std::vector<FigureColumn> figureColumns;
    bool hasClassBars = false;
    std::vector<RuleLine> lines;
    double uncovered = 0;
    std::vector<int> shadowed;

private:
    void listRules(const Task &task);
    void listAssociations(const Task &task);
};

} // namespace coppice
