#pragma once

#include "core/edits/row_tests.h"

#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;

namespace coppice {

/// Chooses the rows that the grid shows, by conditions that must all hold.
class RowTestBar : public QWidget {
    Q_OBJECT

public:
    explicit RowTestBar(QWidget *parent = nullptr);

    /// Shows the bar, ready for a condition on this column.
    void start(ColumnIndex column);

    /// The bar stays in view while there are tests.
    void setTests(const Schema &schema, const std::vector<RowTest> &tests);
    void showCount(const QString &text);

signals:
    void testsRequested(const std::vector<coppice::RowTest> &tests);

private:
    void offerComparisons();
    void addTest();

    Schema m_schema;
    std::vector<RowTest> m_tests;
    QComboBox *m_column;
    QComboBox *m_comparison;
    QComboBox *m_value;
    QWidget *m_inForce;
    QHBoxLayout *m_chips;
    QLabel *m_count;
};

} // namespace coppice
