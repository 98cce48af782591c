#pragma once

#include "core/data/column_summary.h"
#include "core/data/conventions.h"
#include "core/insight/histogram.h"
#include "widgets/common/notice_bar.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace coppice {

class ClassLegend;
class HistogramPlot;

/// What a column can be turned into. Dates come twice, for the two orders of day and month.
struct TypeChoice {
    ColumnType type;
    DateOrder order = DateOrder::DayFirst;
};

/// Tells about the grid's current column and lets it be changed, and lists what in the table deserves a look.
class ColumnPanel : public QWidget {
    Q_OBJECT

public:
    explicit ColumnPanel(QWidget *parent = nullptr);

    /// Shows at once what the schema knows. The figures follow.
    void showColumn(const Schema &schema, ColumnIndex column, bool isEditable);
    void showFigures(const Schema &schema, ColumnIndex column, const ColumnSummary &summary,
                     const Histogram &histogram);
    void showProblems(const std::vector<Notice> &problems);

    /// Enter gives the focus back to where it was.
    void startRenaming();
    void finishRenaming();

    /// The column that the name being typed is for, which may no longer be the grid's current one.
    ColumnId shownColumn() const { return m_column; }
    HistogramPlot *histogram() const { return m_histogram; }

signals:
    void renameRequested(const QString &name);
    void retypeRequested(coppice::TypeChoice choice);
    void ignoreRequested(bool ignored);
    void labelsRequested();

private:
    QLineEdit *m_name;
    QComboBox *m_type;
    QCheckBox *m_isUsed;
    QPushButton *m_labels;
    QLabel *m_summary;
    HistogramPlot *m_histogram;
    ClassLegend *m_legend;
    QVBoxLayout *m_problems;
    ColumnId m_column{};
    QString m_shownName;
    int m_shownType = 0;
    QPointer<QWidget> m_focusBefore;
};

} // namespace coppice
