from tune2048._task_sizes import TaskSizer


def sizer_of(games_per_second):
    sizer = TaskSizer()
    sizer.learn(100 * games_per_second, 100)
    return sizer


def test_a_task_takes_a_second_or_else_one_game():
    assert sizer_of(50).task_size(10**6, threads=8) == 50
    assert sizer_of(0.1).task_size(10**6, threads=8) == TaskSizer().task_size(10**6, threads=8) == 1


def test_a_small_batch_is_shared_among_all_threads_but_not_in_crumbs():
    assert sizer_of(50).task_size(160, threads=8) == 10
    assert sizer_of(10_000).task_size(1000, threads=100) == 200
    assert sizer_of(10_000).task_size(7, threads=100) == 7
