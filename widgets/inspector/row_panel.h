#pragma once

#include "core/export/explanation.h"
#include "core/io/read_options.h"

#include <QStackedWidget>
#include <QString>
#include <QWidget>

#include <map>

class QFormLayout;
class QLabel;
class QSpinBox;

namespace coppice {

class ClassBreakdown;
class Sheet;

/// One row to try on the model: its values, which can be changed, and what the model makes of them.
class RowPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit RowPanel(QWidget *parent = nullptr);

    /// Offers the table's rows, with a field for each of these columns. It keeps its row if the columns are
    /// the same.
    void setTable(const Dataset &table, const std::vector<ColumnIndex> &columns);
    void showHint();
    bool hasRow() const { return currentIndex() == 1; }
    void pickRow(RowIndex row);

    /// A table of just the one row.
    const Dataset &row() const { return m_row; }
    /// "Row 5", or once it has been changed "This row".
    QString rowName() const;
    void showExplanation(const Explanation &told, const Schema &schema, bool showsTable);

signals:
    void rowChanged();

private:
    QWidget *makeField(ColumnIndex column);
    void loadRow();
    void enter(ColumnIndex column, const QString &text);

    Dataset m_table;
    Dataset m_row;
    bool m_isChanged = false;
    std::map<ColumnIndex, QWidget *> m_fields;
    QSpinBox *m_number;
    QLabel *m_verdict;
    QLabel *m_actual;
    ClassBreakdown *m_probabilities;
    QLabel *m_reason;
    Sheet *m_working;
    QLabel *m_fault;
    QFormLayout *m_form;
};

} // namespace coppice
