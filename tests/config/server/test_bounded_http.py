from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.web.http import HTTPFactory

from config.server.bounded_http import BoundedHttpChannel


def test_a_request_that_trickles_in_is_cut_off_after_a_minute():
    clock, transport = Clock(), StringTransport()
    factory = HTTPFactory(reactor=clock)
    factory.protocol = BoundedHttpChannel
    channel = factory.buildProtocol(None)
    channel.makeConnection(transport)
    for second in range(60):
        assert not transport.disconnecting, second
        channel.dataReceived(b"G")
        clock.advance(1)
    assert transport.disconnecting
