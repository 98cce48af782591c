#pragma once

#include "app/gui/controllers/controller.h"

namespace coppice {

/// Inserts, deletes, sorts and weighs rows.
class RowController : public Controller {
    Q_OBJECT

public:
    explicit RowController(const WindowParts &parts);

    QAction *const insertAction;
    QAction *const deleteAction;
    QAction *const deleteMarkedAction;
    QAction *const deleteHiddenAction;
    QAction *const weighAction;
    QAction *const weighByColumnAction;
    QAction *const sortUpAction;
    QAction *const sortDownAction;

    QList<QAction *> actions() const
    {
        return {insertAction,       deleteAction, deleteMarkedAction,
                deleteHiddenAction, weighAction,  weighByColumnAction};
    }

private:
    void insert();
    void remove(const std::vector<RowIndex> &rows);
    void removeHidden();
    void weigh();
    void sort(bool descending);
    void enableActions();
};

} // namespace coppice
