import own_bot
import tune2048
import with_optuna
import with_pycma


def beats_its_start(path):
    players = [path, "snake+empty+smoothness"]
    return tune2048.compare(players, games=2000, seed=10**6, no_files=True).pairs[0].verdict == "better"


def test_optuna():
    with_optuna.main(trials=60, games=40)
    assert beats_its_start("optuna.json")


def test_pycma():
    with_pycma.main(generations=10, games=40)
    assert beats_its_start("pycma.json")


def test_own_bot():
    assert own_bot.slide((1, 1, 1, 0)) == ((2, 1, 0, 0), 4)
    result = own_bot.main(games=120, final_games=20)
    assert result.improved
    assert result.mean_score > result.start_mean_score
