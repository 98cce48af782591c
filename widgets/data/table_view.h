#pragma once

#include <QTableView>

namespace coppice {

class TableModel;

/// A grid over a TableModel, whose headers show each column's type. It stays quick with millions of rows.
class TableView : public QTableView {
    Q_OBJECT

public:
    explicit TableView(TableModel *model, QWidget *parent = nullptr);

    /// By the names and the first rows, for the first few hundred columns.
    void fitColumns();

private:
    TableModel *m_model;
};

} // namespace coppice
