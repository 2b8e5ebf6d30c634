"""Learns sevens by playing itself. Usage: python learner.py [HANDS]

It saves learner.npy here. Then try: fantan-bot arena learner.py:Learner random random random
"""

import sys
from pathlib import Path

import numpy as np

from fantan_bots import rl

WEIGHTS = Path(__file__).with_name("learner.npy")


def features(observation):
    """By suit: which of its ranks are in the hand, and which on the table."""
    hand, table = observation["observation"][:104].reshape(2, 4, 13)
    return np.hstack([hand, table])


def chances(weights, observation):
    """A linear score for each card, with the same weights in every suit. A pass scores 0."""
    scores = np.append(features(observation) @ weights, 0)
    odds = np.exp(scores - scores.max()) * observation["action_mask"]
    return odds / odds.sum()


def train(hands):
    """REINFORCE: make a seat's choices likelier in proportion to the chips that it won."""
    env, chance = rl.env(game="sevens", seats=4), np.random.default_rng(1)
    weights = np.zeros((26, 13))
    for hand in range(hands):
        env.reset(seed=hand)
        slopes = {agent: np.zeros_like(weights) for agent in env.agents}
        for agent in env.agent_iter():
            observation, reward, is_over, _, _ = env.last()
            if is_over:
                weights += 0.002 * np.clip(reward, -30, 30) * slopes[agent]
                env.step(None)
                continue
            policy = chances(weights, observation)
            action = chance.choice(53, p=policy)
            surprise = (np.arange(53) == action) - policy
            slopes[agent] += features(observation).T @ surprise[:52].reshape(4, 13)
            env.step(action)
    return weights


class Learner:
    def __init__(self):
        self.weights = np.load(WEIGHTS)

    def choose(self, prompt, view):
        action = chances(self.weights, rl.observe(prompt, view)).argmax()
        return rl.move_of(action, prompt)


if __name__ == "__main__":
    np.save(WEIGHTS, train(int(sys.argv[1]) if sys.argv[1:] else 1500))
