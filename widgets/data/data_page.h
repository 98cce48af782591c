#pragma once

#include <QWidget>

class QToolBar;

namespace coppice {

class FindBar;
class GridModel;
class GridView;
class NoticeBar;
class RowTestBar;

/// Holds the grid, its tools, and the bars that come and go above it.
class DataPage : public QWidget {
    Q_OBJECT

public:
    explicit DataPage(QWidget *parent = nullptr);

    QToolBar *const tools;
    NoticeBar *const notes;
    RowTestBar *const rowTests;
    FindBar *const findBar;
    GridModel *const model;
    GridView *const grid;
};

} // namespace coppice
