"""These need the `train` extra."""

import json

import ctranslate2
import numpy as np
import pytest
import torch

from rules_qa.retrieval.conversion import convert
from rules_qa.training import network as networks
from rules_qa.training.learner import Learner, adopt
from rules_qa.training.network import Network
from tests.rules_qa.retrieval.test_store import CONFIG, tiny_weights

TOKENS = [[0, 5, 7, 2]]


@pytest.fixture
def new_network(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps(CONFIG))
    (tmp_path / "model.safetensors").write_bytes(tiny_weights())
    torch.set_num_threads(1)

    def made():
        torch.manual_seed(1)
        return Network(tmp_path, first_adapted=0)

    return made


def taught(network, checkpoint, cores=1, breaks_at=None):
    def backward(lesson):
        if lesson == breaks_at:
            raise RuntimeError("power cut")
        loss = network(*network.embedded([[0, 5, 7 - lesson % 2, 2]]))[0, :, 3].mean()
        loss.backward()
        return loss.item()

    Learner(network, checkpoint, cores).learn(range(60), backward, a_step=2, rate=0.03)
    return network(*network.embedded(TOKENS)).detach()


def test_a_run_that_was_broken_off_ends_as_an_unbroken_one_does_on_more_cores(new_network, tmp_path):
    with pytest.raises(RuntimeError, match="power cut"):
        taught(new_network(), tmp_path / "broken.pt", breaks_at=50)
    resumed = taught(new_network(), tmp_path / "broken.pt", breaks_at=0)
    assert resumed.equal(taught(new_network(), tmp_path / "whole.pt", cores=2))


def test_what_is_learnt_is_what_the_converted_model_computes(new_network, tmp_path):
    network = new_network()
    before = network(*network.embedded(TOKENS)).detach()
    after = taught(network, tmp_path / "checkpoint.pt")
    Learner(new_network(), tmp_path / "checkpoint.pt", cores=1).export(tmp_path / "adapter.safetensors")
    assert (tmp_path / "adapter.safetensors").stat().st_mode == (tmp_path / "config.json").stat().st_mode
    convert(tmp_path, tmp_path / "adapter.safetensors", tmp_path / "converted")
    # On processors without VNNI, so small a model overflows in 8-bit products.
    encoder = ctranslate2.Encoder(str(tmp_path / "converted"), compute_type="float32")
    converted = np.array(encoder.forward_batch(TOKENS).last_hidden_state)
    assert after[0, :, 3].mean() < before[0, :, 3].mean() - 0.3
    # The two round to 8 bits differently, which shows in so small a model.
    assert np.abs(converted - after.numpy()).mean() < np.abs(converted - before.numpy()).mean() / 5


def test_a_network_of_higher_rank_goes_on_from_an_adapter(new_network, tmp_path, monkeypatch):
    before = (network := new_network())(*network.embedded(TOKENS)).detach()
    after = taught(network, tmp_path / "checkpoint.pt")
    Learner(network, tmp_path / "checkpoint.pt", cores=1).export(tmp_path / "adapter.safetensors")
    monkeypatch.setattr(networks, "RANK", 2 * networks.RANK)
    adopt(wider := new_network(), tmp_path / "adapter.safetensors")
    assert (wider(*wider.embedded(TOKENS)) - after).abs().mean() < (before - after).abs().mean() / 20
