#pragma once

#include "core/export/text_table.h"

#include <QResizeEvent>
#include <QString>
#include <QTableView>
#include <QWidget>

#include <set>

namespace coppice {

class SheetModel;

/// A table of texts, of any size. Columns of figures are set to the right, and sort by their values.
class Sheet : public QTableView {
    Q_OBJECT

public:
    Sheet(const QString &objectName, const QString &name, QWidget *parent = nullptr);

    /// The first line is the heading. It keeps the order that the user has chosen.
    void setLines(std::vector<TextRow> lines);
    /// Makes it as tall as its lines, up to so many, and hidden without any.
    void setMostLines(int mostLines) { m_mostLines = mostLines; }
    void allowSorting(int column, Qt::SortOrder order);
    /// These lines are tinted. Here and below, lines count from 0 after the heading, in the order given.
    void setMarkedLines(std::set<std::size_t> lines);
    std::vector<std::size_t> selectedLines() const;

    int lineCount() const;
    /// As it is shown now.
    QString textAt(int line, int column) const;

signals:
    /// By a click or by Enter.
    void lineChosen(std::size_t line);
    void linesSelected();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitColumns();

    SheetModel *m_model;
    std::vector<int> m_widths;
    int m_mostLines = 0;
};

} // namespace coppice
