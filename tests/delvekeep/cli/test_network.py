from delvekeep.cli.network import likeliest


def test_the_address_for_phones_is_that_of_the_home_network():
    useless = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("eth1", "169.254.3.4")]
    assert likeliest([*useless, ("eth0", "93.184.216.34")]) == ""
    assert likeliest([*useless, ("", "192.168.56.1"), ("en0", "10.0.0.7")]) == "10.0.0.7"
    assert likeliest([("eth0", "10.0.0.7"), ("wlan0", "192.168.1.20")]) == "192.168.1.20"
