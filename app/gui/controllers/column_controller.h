#pragma once

#include "app/gui/controllers/controller.h"
#include "widgets/data/column_panel.h"

namespace coppice {

/// Adds, removes, moves and redefines columns, and chooses the class.
class ColumnController : public Controller {
    Q_OBJECT

public:
    explicit ColumnController(const WindowParts &parts);

    void setIgnored(const std::vector<ColumnIndex> &columns, bool ignored);

    /// With separators, as a menu shows them.
    const QList<QAction *> &actions() const { return m_actions; }

private:
    void createActions();
    void add(const ActionText &text, const std::function<void()> &act);
    void showClass();
    void chooseClass(ColumnIndex column);
    void insert(ColumnIndex at);
    void addComputed();
    void move(ColumnIndex from, ColumnIndex to);
    void startRenaming();
    void rename(const QString &name);
    void retype(TypeChoice choice);
    void editLabels();

    QList<QAction *> m_actions;

    /// Being the class can change a column's type. One that is only passed on the way to another must keep
    /// it.
    struct ClassChoice {
        Dataset before;
        TableOrigin origin;
        Dataset after;
    } m_lastChoice;
};

} // namespace coppice
